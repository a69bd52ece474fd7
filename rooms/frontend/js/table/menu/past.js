/** The table's finished games, whose results pages the host may delete. */

import { digits } from "../../language/digits.js";
import { gettext } from "../../language/words.js";
import { isOwner } from "../../state/selectors.js";
import { byId, keyedList, make, setText } from "../../ui/dom.js";
import { confirmed } from "../../ui/sheet.js";

/** @import {Page} from "../../state/types.js" */
/** @typedef {{game: string, place: number, owner: boolean}} Row */

/** @param {string} game */
export function resultsPath(game) {
  return `/g/${encodeURIComponent(game)}/`;
}

/**
 * @param {Page} page
 * @param {string} game
 */
export async function forget({ send }, game) {
  const agreed = await confirmed({
    title: gettext("Delete these results?"),
    text: gettext("Their link will stop working for everyone. This cannot be undone."),
    yes: gettext("Delete"),
    no: gettext("Keep them"),
  });
  if (agreed) send({ type: "forget", summary: game });
}

/** @param {Page} page */
export function mountPast(page) {
  const show = keyedList(
    byId("past-games"),
    (/** @type {Row} */ row) => row.game,
    ({ game }) => {
      const link = make("a", "");
      link.href = resultsPath(game);
      link.target = "_blank";
      const button = make("button", "button quiet small", gettext("Delete"));
      button.addEventListener("click", () => forget(page, game));
      return {
        element: make("li", "", link, button),
        update({ place, owner }) {
          const values = { number: digits(place) };
          setText(link, gettext("Results %(number)s", values));
          button.setAttribute("aria-label", gettext("Delete results %(number)s", values));
          button.hidden = !owner;
        },
      };
    },
  );

  page.store.onTable((table) => {
    byId("past").hidden = table.past.length === 0;
    show(table.past.map((game, index) => ({ game, place: index + 1, owner: isOwner(table) })));
  });
}
