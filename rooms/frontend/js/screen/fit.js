/** Long names on a screen that cannot scroll. */

const SMALLEST_TENTHS = 4;

/**
 * @param {HTMLElement} box Its words are sized by `--fit`, which shrinks until they are all in.
 * @returns {boolean} Whether they are.
 */
export function fitWords(box) {
  for (let tenths = 10; tenths >= SMALLEST_TENTHS; tenths--) {
    box.style.setProperty("--fit", String(tenths / 10));
    if (box.scrollHeight <= box.clientHeight && box.scrollWidth <= box.clientWidth) return true;
  }
  return false;
}
