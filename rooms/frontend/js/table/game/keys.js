/** Shortcuts, and the buttons that do the same on a touch screen. */

import { preference } from "../../state/preferences.js";
import { byId } from "../../ui/dom.js";
import { rove } from "../../ui/roving.js";
import { openSheet } from "../../ui/sheet.js";
import { createActions } from "../claims/quick-play.js";

/** @import {Page} from "../../state/types.js" */

/** @type {Record<string, string>} */
const ACTIONS = { i: "ink", c: "claim", t: "ticket", w: "needs", l: "calls" };

/**
 * The character typed, or on a Devanagari layout the one printed on that key.
 * @param {KeyboardEvent} event
 */
function characterOf({ key = "", code = "" }) {
  return /^[ -~]+$/.test(key) ? key.toLowerCase() : code.replace(/^(Key|Digit)/, "").toLowerCase();
}

/** @param {Element | null | undefined} button */
function press(button) {
  if (button instanceof HTMLElement && button.offsetParent) button.click();
}

/** @param {Page} page */
export function mountKeys(page) {
  const act = createActions(page);
  const buttons = [...byId("quick").querySelectorAll("button")];
  rove([buttons]);
  for (const button of buttons) button.addEventListener("click", () => act(button.value));

  document.addEventListener("keydown", (event) => {
    const { ctrlKey, metaKey, altKey, repeat, target } = event;
    if (!preference("shortcuts", true) || ctrlKey || metaKey || altKey || repeat) return;
    if (target instanceof Element && target.closest("input, select, textarea")) return;
    if (byId("table-page").hasAttribute("inert")) return;

    const key = characterOf(event);
    if (key in ACTIONS) act(ACTIONS[key]);
    else if (/^[1-9]$/.test(key)) press(byId("prizes").querySelectorAll("[data-prize]")[Number(key) - 1]);
    else if (key === "n") press(byId("host-action"));
    else if (key === "s") press(document.getElementById("shout-button"));
    else if (key === "?") openSheet("keys");
    else return;
    event.preventDefault();
  });
}
