/** While the host changes the set-up, the page goes on showing who arrives. It also keeps them present. */

import { playersOf } from "../language/phrases.js";
import { startPage } from "../net/page.js";
import { peopleOf } from "../state/selectors.js";
import { setText } from "../ui/dom.js";

const NAMES = 5;

/** @param {HTMLElement} line */
export function showArrivals(line) {
  const label = line.textContent;
  startPage(line, [
    ({ store }) =>
      store.onTable((table, message) => {
        if (message.type !== "state" && message.type !== "crowd") return;
        const newest = message.type === "crowd" ? message.newest : peopleOf(table).map(({ name }) => name).reverse();
        setText(line, `${label}: ${playersOf(table.players)} · ${newest.slice(0, NAMES).join(", ")}`);
      }),
  ]);
}
