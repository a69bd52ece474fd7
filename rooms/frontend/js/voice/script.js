/** Which clips make each announcement. Pure; the words themselves are in the clips' index. */

/** @import {Settings} from "./settings.js" */

/** Left quiet before the next number, for a slow phone to start playing in. */
const SPARE_S = 0.4;
/** At this pace or faster, the time after a number is for finding it. */
const FAST_S = 2;

/**
 * The ways to call a number, longest first.
 * @param {number} number
 * @param {Pick<Settings, "voiceLanguage" | "voiceStyle" | "blind">} settings
 * @param {number | null} paceS
 */
export function callsOf(number, { voiceLanguage, voiceStyle, blind }, paceS) {
  const name = `number.${number}`;
  if (voiceStyle === "short" || (paceS !== null && paceS <= FAST_S)) return [[name]];
  const english = voiceLanguage === "en";
  const leads = [english && blind && number % 10 === 0 ? "blind" : `lead.${number}`];
  if (english && voiceStyle === "nicknames") leads.unshift(`nickname.${number}`);
  return [...leads.map((lead) => [lead, name]), [name]];
}

/**
 * The first way that is at hand and ends in time, or else the last.
 * @param {string[][]} ways
 * @param {(key: string) => number} secondsOf Infinity for a clip that is not at hand.
 * @param {number | null} withinS
 */
export function fitting(ways, secondsOf, withinS) {
  const fits = (/** @type {string[]} */ keys) =>
    keys.reduce((sum, key) => sum + secondsOf(key), SPARE_S) < (withinS ?? Infinity);
  return ways.find(fits) ?? ways[ways.length - 1];
}

/** @param {Pick<Settings, "voiceLanguage" | "voiceStyle">} settings */
export function packsOf({ voiceLanguage, voiceStyle }) {
  const packs = ["numbers", "prizes"];
  if (voiceStyle === "nicknames" && voiceLanguage === "en") packs.push("nicknames");
  return voiceStyle === "short" ? packs : [...packs, "leads"];
}
