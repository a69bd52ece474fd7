/** One language's recordings: an index, and packs of MP3 clips laid end to end. */

import { byId } from "../ui/dom.js";

/** @typedef {{words: string, pack: string, start: number, bytes: number, seconds: number}} Clip */

const RETRY_MS = 15000;

/**
 * @param {string} language
 * @param {() => void} changed Told when a file arrives or fails to.
 */
export function createClips(language, changed) {
  const addressOf = (/** @type {string} */ name) => byId("voice-files").getAttribute(`data-${name}`);
  /** @type {Record<string, Clip> | undefined} */
  let index;
  /** @type {Map<string, ArrayBuffer>} */
  const packs = new Map();
  let busy = false;
  let failedAtMs = 0;

  /** @param {string} name */
  async function get(name) {
    const response = await fetch(addressOf(name) ?? "");
    if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
    return response;
  }

  /**
   * One at a time, so that on a thin line the numbers come first and the socket keeps its share.
   * @param {string[]} names
   */
  async function want(names) {
    const missing = names.filter((name) => !packs.has(name) && addressOf(`${language}_${name}`));
    if (busy || !missing.length || Date.now() - failedAtMs < RETRY_MS) return;
    busy = true;
    try {
      if (!index) index = (await (await get(language)).json()).clips;
      packs.set(missing[0], await (await get(`${language}_${missing[0]}`)).arrayBuffer());
      failedAtMs = 0;
    } catch {
      failedAtMs = Date.now();
    }
    busy = false;
    changed();
  }

  /** @param {string} key */
  function atHand(key) {
    const clip = index?.[key];
    return clip && packs.has(clip.pack) ? clip : undefined;
  }

  return {
    want,
    /** The packs that hold these clips: none until the index has come. @param {string[]} keys */
    holding: (keys) => keys.flatMap((key) => index?.[key]?.pack ?? []),
    failed: () => failedAtMs > 0,
    loaded: (/** @type {string} */ pack) => packs.has(pack),
    words: (/** @type {string} */ key) => index?.[key]?.words,
    seconds: (/** @type {string} */ key) => atHand(key)?.seconds ?? Infinity,
    /** Bare MP3 frames, which can simply be joined. @param {string} key */
    sound(key) {
      const clip = atHand(key);
      return (clip && packs.get(clip.pack)?.slice(clip.start, clip.start + clip.bytes)) ?? "";
    },
  };
}
