/** Finding a prize by any of its names. rooms/language/search.py is the server's half. */

import { inLatinDigits } from "./digits.js";

/**
 * Without capitals, punctuation, or the marks that people type in more than one way.
 * @param {string} typed
 */
export function wordsOf(typed) {
  return inLatinDigits(typed.normalize("NFKD"))
    .toLowerCase()
    .replace(/\u0901/g, "\u0902")
    .replace(/\u093c|[^\p{L}\p{M}\p{N}\s]/gu, "")
    .split(/\s+/)
    .filter(Boolean);
}
