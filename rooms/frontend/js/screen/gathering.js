/** While people gather: how many have come, and who came last. */

import { playersOf } from "../language/phrases.js";
import { peopleOf } from "../state/selectors.js";
import { byId, keyedList, make, setText } from "../ui/dom.js";

/** @import {Page} from "../state/types.js" */

const NAMES = 5;
const TINTS = 5;

/** @param {Page} page */
export function mountGathering({ store }) {
  let arrivals = 0;
  const showNames = keyedList(
    byId("newest"),
    (/** @type {string} */ name) => name,
    (name) => ({ element: make("li", `tint-${arrivals++ % TINTS}`, name) }),
  );

  store.onTable((table, message) => {
    if (message.type !== "state" && message.type !== "crowd") return;
    setText(byId("crowd"), playersOf(message.players));
    if (message.type === "crowd") showNames(message.newest);
    else if (!table.hall) showNames(peopleOf(table).map(({ name }) => name).reverse().slice(0, NAMES));
  });
}
