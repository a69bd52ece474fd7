/** The board as a message and a picture, for a game that is played in a chat group. */

import { digits, listed } from "../language/digits.js";
import { gettext } from "../language/words.js";
import { LAST_NUMBER, newestCall } from "../state/selectors.js";
import { byId } from "../ui/dom.js";
import { share } from "../ui/share.js";

/** @import {Page, Table} from "../state/types.js" */

const ACROSS = 10;
const SQUARE = 100;
const MARGIN = 40;
const HEAD = 200;

/** @param {Table} table */
function headlineOf(table) {
  const count = gettext("%(count)s of %(total)s", { count: table.called.length, total: LAST_NUMBER });
  return gettext("Newest number: %(number)s (%(count)s)", { number: newestCall(table) ?? 0, count });
}

/** @param {Table} table */
function wordsOf(table) {
  return [
    headlineOf(table),
    gettext("In the order called: %(numbers)s", { numbers: listed(table.called) }),
    gettext("Lowest to highest: %(numbers)s", { numbers: listed([...table.called].sort((one, other) => one - other)) }),
  ].join("\n");
}

/** @param {Table} table */
function pictureOf(table) {
  const [width, height] = [ACROSS * SQUARE + 2 * MARGIN, HEAD + (LAST_NUMBER / ACROSS) * SQUARE + MARGIN];
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const style = getComputedStyle(document.body);
  const colour = (/** @type {string} */ name) => style.getPropertyValue(name).trim();
  Object.assign(pen, { textAlign: "center", textBaseline: "middle", fillStyle: colour("--deep") });
  pen.fillRect(0, 0, width, height);
  Object.assign(pen, { font: `800 68px ${style.fontFamily}`, fillStyle: "#fff" });
  pen.fillText(headlineOf(table), width / 2, HEAD / 2, width - 2 * MARGIN);
  pen.font = `800 50px ${style.fontFamily}`;
  for (let at = 0; at < LAST_NUMBER; at++) {
    const [x, y] = [MARGIN + ((at % ACROSS) + 0.5) * SQUARE, HEAD + (Math.floor(at / ACROSS) + 0.5) * SQUARE];
    const isOut = table.called.includes(at + 1);
    if (isOut) {
      pen.fillStyle = at + 1 === newestCall(table) ? "#fff" : colour("--marigold");
      pen.beginPath();
      pen.arc(x, y, SQUARE / 2 - 4, 0, 2 * Math.PI);
      pen.fill();
    }
    pen.fillStyle = isOut ? colour("--on-marigold") : "rgba(255, 255, 255, 0.55)";
    pen.fillText(digits(at + 1), x, y + 3);
  }
  return canvas;
}

/** @param {Page} page */
export function mountSharing({ store, link }) {
  const button = byId("calling-share");
  button.addEventListener("click", () => {
    const { table } = store.get();
    if (table) share(wordsOf(table), link, pictureOf(table));
  });
  store.onTable(({ called }) => button.toggleAttribute("disabled", called.length === 0));
}
