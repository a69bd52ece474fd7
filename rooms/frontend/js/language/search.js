/** Finding a prize by any of its names. rooms/language/search.py is the server's half. */

const DEVANAGARI_ZERO = 0x966;

/**
 * Without capitals, punctuation, or the marks that people type in more than one way.
 * @param {string} typed
 */
export function wordsOf(typed) {
  return typed
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[०-९]/g, (digit) => String(digit.charCodeAt(0) - DEVANAGARI_ZERO))
    .replace(/\u0901/g, "\u0902")
    .replace(/\u093c|[^\p{L}\p{M}\p{N}\s]/gu, "")
    .split(/\s+/)
    .filter(Boolean);
}
