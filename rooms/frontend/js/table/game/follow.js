/** Several tickets make a list, which moves to the one that holds the newest number. */

import { isRunning, marksOf, newestCall } from "../../state/selectors.js";
import { byId } from "../../ui/dom.js";

/** @import {Page} from "../../state/types.js" */

/** @param {Page} page */
export function mountFollow({ store }) {
  const list = byId("tickets");
  let followed = "";
  let touched = false;
  /** @type {number | null} Where to go once the thumb has lifted. */
  let due = null;

  /** @param {number} index */
  function bringIntoView(index) {
    due = touched ? index : null;
    const slip = list.children[index]?.getBoundingClientRect();
    if (touched || !slip) return;
    const view = list.getBoundingClientRect();
    if (slip.top >= view.top && slip.bottom <= view.bottom) return;
    list.scrollTop += slip.top - view.top - Math.max(0, (view.height - slip.height) / 2);
  }

  function lift() {
    touched = false;
    setTimeout(() => due !== null && bringIntoView(due));
  }

  // Not pointer events, which iOS 12 lacks.
  for (const type of ["touchstart", "mousedown"]) list.addEventListener(type, () => (touched = true), { passive: true });
  for (const type of ["touchend", "touchcancel", "mouseup"]) document.addEventListener(type, lift);
  // Once a touch turns into a scroll, the player is steering.
  list.addEventListener("scroll", () => touched && (due = null));

  store.onTable((table, message, state) => {
    const newest = newestCall(table);
    if (table.tickets.length < 2 || !isRunning(table) || newest === undefined) return;

    const call = `${table.game} ${newest}`;
    const holders = table.tickets.filter(({ grid }) => grid.flat().includes(newest));
    const waiting = holders.find((ticket) => !marksOf(state, ticket).includes(newest));
    // A number can have two owners: once the first has inked it, it is the other's turn.
    const inked = message.type === "sent" && message.command.number === newest && message.command.on;
    const next = call === followed ? inked && waiting : (waiting ?? holders[0]);
    followed = call;
    if (next) bringIntoView(table.tickets.indexOf(next));
  });
}
