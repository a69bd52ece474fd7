/** Caller only: one big button for whatever comes next, and Stop. */

import { gettext } from "../language/words.js";
import { isRunning } from "../state/selectors.js";
import { byId, setText } from "../ui/dom.js";
import { confirmed } from "../ui/sheet.js";

/** @import {Page, Table} from "../state/types.js" */

/** So that a double tap neither skips a number nor wipes the board as the game ends. */
const REST_MS = 700;
const TOAST_MS = 5000;

/** @param {Table} table */
function actionOf({ phase, pace_s: paceS, over }) {
  if (phase === "lobby") return { type: "start", label: gettext("Start the game") };
  if (phase === "ended") return { type: "again", label: gettext("Play again") };
  if (phase === "paused") return { type: "resume", label: gettext("Carry on") };
  if (over) return { type: "next", label: gettext("Finish the game") };
  if (paceS === null) return { type: "next", label: gettext("Next") };
  return { type: "pause", label: gettext("Pause") };
}

/** @param {Page} page */
export function mountControls({ store, send }) {
  const button = byId("calling-action");
  const results = byId("calling-results");
  let restTimer = 0;
  let toastTimer = 0;

  function rest() {
    button.setAttribute("aria-disabled", "true");
    clearTimeout(restTimer);
    restTimer = window.setTimeout(() => button.removeAttribute("aria-disabled"), REST_MS);
  }

  /** @param {string} text */
  function toast(text) {
    setText(byId("toast"), text);
    clearTimeout(toastTimer);
    toastTimer = window.setTimeout(() => setText(byId("toast"), ""), TOAST_MS);
  }

  button.addEventListener("click", () => {
    const { table } = store.get();
    if (!table || button.hasAttribute("aria-disabled")) return;
    const { type } = actionOf(table);
    send(type === "next" ? { type, seen: table.called.length } : { type });
  });
  byId("calling-stop").addEventListener("click", async () => {
    const agreed = await confirmed({
      title: gettext("Stop the game?"),
      text: gettext("No more numbers will be drawn. The board stays until you play again."),
      yes: gettext("Stop the game"),
      no: gettext("Keep playing"),
    });
    if (agreed) send({ type: "finish" });
  });

  byId("pace").hidden = false;
  store.onTable((table, message, { failure }) => {
    byId("calling").hidden = Boolean(failure);
    setText(button, actionOf(table).label);
    button.toggleAttribute("data-repeats", actionOf(table).type === "next" && !table.over);
    byId("calling-stop").hidden = !isRunning(table);
    results.hidden = table.phase !== "ended";
    results.setAttribute("href", `/g/${table.game}/`);
    if (message.type === "ended" || (message.type === "call" && table.pace_s === null)) rest();
    if (message.type === "ended") toast(gettext("The game is over."));
    if (message.type === "notice") toast(message.text);
    if (message.type === "reply" && !message.ok) toast(message.message ?? "");
  });
}
