/**
 * Which clips make each announcement. Pure; the words themselves are in the clips' index.
 * A key such as "hi:number.7" is a clip of another language than the caller's own.
 */

/** @import {Settings} from "./settings.js" */

/** Keys that are no clips, with their lengths in seconds. @type {Record<string, number>} */
export const WAITS_S = { bell: 0.6, breath: 0.4 };
/** Left quiet before the next number, for a slow phone to start playing in. */
const SPARE_S = 0.4;
/** At this pace or faster, the time after a number is for finding it. */
const FAST_S = 2;
const SLOWER = 0.8;

/** @param {Pick<Settings, "slower">} settings */
export const rateOf = ({ slower }) => (slower ? SLOWER : 1);

/**
 * The ways to call a number, longest first. What the room has asked for is the last to go.
 * @param {number} number
 * @param {Settings} settings
 * @param {number | null} paceS
 */
export function callsOf(number, { voiceStyle, blind, secondLanguage, twice, bell }, paceS) {
  const name = `number.${number}`;
  const once = secondLanguage ? [name, `${secondLanguage}:${name}`] : [name];
  const whole = twice ? [...once, "breath", ...once] : once;
  const before = bell ? ["bell"] : [];
  const leads = [`lead.${number}`];
  if (blind && number % 10 === 0) leads.unshift("blind");
  if (voiceStyle === "nicknames") leads.unshift(`nickname.${number}`);
  if (voiceStyle === "short" || (paceS !== null && paceS <= FAST_S)) leads.length = 0;
  return [...leads.map((lead) => [...before, lead, ...whole]), [...before, ...whole], [...before, ...once], once, [name]];
}

/**
 * @param {string[]} keys
 * @param {(key: string) => number} secondsOf
 */
export function lengthOf(keys, secondsOf) {
  return keys.reduce((sum, key) => sum + (WAITS_S[key] ?? secondsOf(key)), SPARE_S);
}

/**
 * The first way that is at hand and ends in time, or else the last.
 * @param {string[][]} ways
 * @param {(key: string) => number} secondsOf Infinity for a clip that is not at hand.
 * @param {number | null} withinS
 */
export function fitting(ways, secondsOf, withinS) {
  return ways.find((keys) => lengthOf(keys, secondsOf) < (withinS ?? Infinity)) ?? ways[ways.length - 1];
}

/**
 * @param {string} key
 * @param {string} usual The caller's own language.
 * @returns {[string, string]} Its language, and its name there.
 */
export function placeOf(key, usual) {
  const found = /^([a-z-]+):(number\.\d+)$/.exec(key);
  return found ? [found[1], found[2]] : [usual, key];
}

/** @param {Pick<Settings, "voiceStyle">} settings */
export function packsOf({ voiceStyle }) {
  const packs = ["numbers", "prizes"];
  if (voiceStyle === "nicknames") packs.push("nicknames");
  return voiceStyle === "short" ? packs : [...packs, "leads"];
}
