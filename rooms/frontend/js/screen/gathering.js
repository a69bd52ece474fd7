/** While people gather: how many have come, who came last, and what there is to win. */

import { giftOf, playersOf } from "../language/phrases.js";
import { peopleOf } from "../state/selectors.js";
import { byId, keyedList, make, setText } from "../ui/dom.js";

/** @import {Page} from "../state/types.js" */

const NAMES = 5;
const TINTS = 5;
const PRIZES = 8;

/** @param {Page} page */
export function mountGathering({ store }) {
  let arrivals = 0;
  const showNames = keyedList(
    byId("newest"),
    (/** @type {string} */ name) => name,
    (name) => ({ element: make("li", `tint-${arrivals++ % TINTS}`, name) }),
  );
  const showPrizes = keyedList(byId("gather-prizes"), String, (/** @type {string} */ words) => ({ element: make("li", "", words) }));

  store.onTable((table, message) => {
    if (message.type !== "state" && message.type !== "crowd") return;
    setText(byId("crowd"), playersOf(message.players));
    const gifts = table.prizes.filter(({ gift }) => gift);
    showPrizes((gifts.length ? gifts : table.prizes).slice(-PRIZES).map((prize) => `${prize.name} ${giftOf(prize)}`.trim()));
    if (message.type === "crowd") showNames(message.newest);
    else if (!table.hall) showNames(peopleOf(table).map(({ name, face }) => `${face} ${name}`).reverse().slice(0, NAMES));
  });
}
