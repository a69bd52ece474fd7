/** The caller: what is said when, and in which voice. Loaded once sound is on. */

import { gettext } from "../language/words.js";
import { isRunning, newestCall } from "../state/selectors.js";
import { byId } from "../ui/dom.js";
import { chime } from "./chimes.js";
import { createClips } from "./clips.js";
import { callsOf, fitting, packsOf } from "./script.js";
import { createSpeaker, deviceVoice } from "./speaker.js";

/** @import {Message, Store, Table} from "../state/types.js" */
/** @import {Settings} from "./settings.js" */
/** @import {Line, Outcome} from "./speaker.js" */

/** A longer list is read only when asked for. */
const MOST_PRIZES_READ = 8;
/** Begins a key that is not a clip's, but words for the device to say. */
const WORDS = "words.";

/**
 * @param {{store: Store, current: () => Settings, audio: HTMLAudioElement,
 *   report: (text: string, urgent?: boolean) => void}} parts
 */
export function createSound({ store, current, audio, report }) {
  /** @type {Record<string, ReturnType<typeof createClips>>} */
  const languages = {};
  /** @type {Outcome} */
  let outcome = "heard";
  let playable = audio.canPlayType("audio/mpeg") !== "";
  /** What was last announced, so that a repeated `state` or a tie does not announce it again. */
  const said = { prizes: "", call: "", wins: new Set() };
  let firstCallAtMs = 0;
  const speaker = createSpeaker(audio, (latest) => {
    outcome = latest;
    if (latest === "unplayable") playable = false;
    explain();
  });

  const speaking = () => current().sound && current().voiceStyle !== "none";
  const recorded = (/** @type {string} */ key) => playable && clips().has(key);
  const prizeKeys = (/** @type {Table} */ table) => table.prizes.map(({ key }) => prizeKey(key, table));

  /** The host's own title where the device can say it, or else the usual name. @param {string} key @param {Table} table */
  function prizeKey(key, { rules }) {
    const title = rules.titles?.[key];
    return title && deviceVoice(current().voiceLanguage) ? `${WORDS}${title}` : `prize.${key}`;
  }

  /** @param {Table} table */
  function isListDue(table) {
    return table.prizes.length <= MOST_PRIZES_READ && said.prizes !== prizeKeys(table).join();
  }

  function clips() {
    const language = current().voiceLanguage;
    if (!languages[language]) languages[language] = createClips(language, () => hear());
    return languages[language];
  }

  function explain() {
    if (!current().sound) return;
    const voice = outcome === "speechless" ? undefined : deviceVoice(current().voiceLanguage);
    if (!speaking()) report("");
    else if (outcome === "blocked") report(gettext("Tap anywhere to hear the caller."), true);
    else if (recorded("number.1")) report(gettext("This phone calls the numbers aloud."));
    else if (playable && !clips().failed()) report(gettext("Fetching the caller’s voice…"));
    else if (!voice) report(gettext("No voice is available, so watch the screen for numbers."), true);
    else if (voice.lang.startsWith(current().voiceLanguage)) {
      report(gettext("No recordings, so this phone’s own voice is calling."), true);
    } else report(gettext("No recordings, so this phone is calling in another language."), true);
  }

  /**
   * A phrase with no clip, for the device to say. It reads figures in whichever language it has.
   * @param {string} key
   * @param {Table} table
   * @returns {Line[]}
   */
  function improvised(key, table) {
    const language = current().voiceLanguage;
    const voice = deviceVoice(language);
    if (!voice) return [];
    if (key.startsWith(WORDS)) return [{ text: key.slice(WORDS.length), voice }];
    const [kind, name] = key.split(".");
    const readable = language === "en" || !voice.lang.startsWith("en");
    const plain = kind === "number" ? name : table.prizes.find((prize) => prize.key === name)?.name;
    const text = (readable && clips().words(key)) || plain;
    return text ? [{ text, voice }] : [];
  }

  /** @param {string[]} keys @param {Table} table */
  function add(keys, table) {
    if (keys.every(recorded)) return speaker.add([clips().join(keys)]);
    speaker.add(keys.flatMap((key) => (recorded(key) ? [clips().join([key])] : improvised(key, table))));
  }

  /** @param {string[][]} ways @param {number | null} withinS @param {Table} table */
  function say(ways, withinS, table) {
    speaker.hush();
    add(fitting(ways, (key) => (playable ? clips().seconds(key) : Infinity), withinS), table);
  }

  /** @param {Table} table */
  function readPrizes(table) {
    said.prizes = prizeKeys(table).join();
    say([["prizes", ...prizeKeys(table)]], null, table);
  }

  /** The newest number or, before there is one, as much of the opening as fits. @param {Table} table */
  function announce(table) {
    said.call = `${table.game} ${table.called.length}`;
    const number = newestCall(table);
    if (number) {
      const opened = table.prizes.filter((prize) => prize.opened_on === table.called.length);
      say(callsOf(number, current(), table.pace_s), table.pace_s, table);
      if (opened.length) add(opened.map(({ key }) => prizeKey(key, table)), table);
      return;
    }
    const ways = [["prizes", ...prizeKeys(table), "eyes_down"], ["eyes_down"]];
    const leftS = firstCallAtMs ? (firstCallAtMs - Date.now()) / 1000 : null;
    say(ways.slice(isListDue(table) ? 0 : 1), leftS, table);
  }

  /**
   * Say whatever is now due. Also run with no message, whenever a pack arrives.
   * @param {Message} [message]
   */
  function hear(message) {
    const { table } = store.get();
    if (!table) return;
    if (!message || message.type === "state") noteStart(table, message !== undefined);
    if (message?.type === "preference" && message.name === "voiceLanguage") said.prizes = "";
    if (!speaking()) {
      speaker.hush();
      said.call = "";
      return explain();
    }
    const prizePacks = ["prizes", ...clips().holding(prizeKeys(table))];
    if (playable) clips().want([...packsOf(current()), ...prizePacks]);
    explain();

    const ready = !playable || clips().failed() || prizePacks.every(clips().loaded);
    if (table.phase === "lobby") {
      if (ready && isListDue(table)) readPrizes(table);
    } else if (table.phase === "playing" && said.call !== `${table.game} ${table.called.length}`) {
      if (ready || table.called.length) announce(table);
    }
    if (message?.type === "won" && message.holders.length) {
      const win = `${table.game} ${message.prize} ${message.count}`;
      // After the number, which others may still need to hear.
      const gift = table.prizes.find(({ key }) => key === message.prize)?.gift;
      if (!said.wins.has(win)) add([prizeKey(message.prize, table), "winner", ...(gift ? [WORDS + gift] : [])], table);
      said.wins.add(win);
    }
    if (message?.type === "ended") add(["end"], table);
  }

  /** @param {Table} table @param {boolean} fresh Whether its `next_in_s` has only just come. */
  function noteStart({ next_in_s: nextS }, fresh) {
    if (fresh || !firstCallAtMs) firstCallAtMs = nextS === null ? 0 : Date.now() + nextS * 1000;
  }

  /** @param {(table: Table) => void} action */
  function now(action) {
    const { table } = store.get();
    outcome = "heard";
    if (table && speaking()) action(table);
  }

  byId("say-again").addEventListener("click", () => now(announce));
  byId("read-prizes").addEventListener("click", () => now(readPrizes));

  return {
    hear,
    chime,
    /** A tap lets the browser play what it refused to. */
    tapped() {
      if (outcome !== "blocked") return;
      now((table) => {
        if (isRunning(table)) announce(table);
        else if (table.phase === "lobby") readPrizes(table);
      });
      explain();
    },
  };
}
