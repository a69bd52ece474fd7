/** Numbers as people read and type them. Every number on the page is printed by `digits`. */

const DEVANAGARI_ZERO = 0x966;
// The same cookie as rooms/language/digits.py reads. Changing it loads the page again.
const DEVANAGARI = /(^|; )digits=devanagari(;|$)/.test(document.cookie);

/**
 * Rewrite the numbers in wording of our own. Never for a name, a code or a link.
 * @param {string} text
 */
export function inChosenDigits(text) {
  if (!DEVANAGARI) return text;
  return text.replace(/[A-Z][A-Z\d-]+|(\d)/g, (kept, digit) =>
    digit ? String.fromCharCode(DEVANAGARI_ZERO + Number(digit)) : kept,
  );
}

/**
 * @param {number} number Shares of a prize are fractions, so this rounds to two places.
 * @param {number} [width] Pads with leading zeros.
 */
export function digits(number, width = 0) {
  return inChosenDigits(String(Math.round(number * 100) / 100).padStart(width, "0"));
}

/**
 * Read "2.5", "2,5", " 4 s" or "५" as seconds.
 * @param {string} text
 * @returns {number | null}
 */
export function parseSeconds(text) {
  const plain = text
    .normalize("NFKC")
    .replace(/[०-९]/g, (digit) => String(digit.charCodeAt(0) - DEVANAGARI_ZERO))
    .replace(",", ".");
  const found = /^\s*(\d+(?:\.\d*)?|\.\d+)\s*(?:s|secs?|seconds?|सेकेन्ड|सेकंड)?\s*$/i.exec(plain);
  return found ? Number(found[1]) : null;
}
