/** The prizes and who has them. A long list turns its own pages, so that it stays large. */

import { digits } from "../language/digits.js";
import { giftOf, peopleAmong, pointsOf } from "../language/phrases.js";
import { gettext } from "../language/words.js";
import { byId, make, setText } from "../ui/dom.js";

/** @import {Page, Prize, Table} from "../state/types.js" */

const MOST_ON_A_PAGE = 8;
const PAGE_MS = 6000;

/**
 * @param {Table} table
 * @param {Prize} prize
 */
function rowOf(table, prize) {
  const won = prize.holders.length > 0;
  let line = prize.open ? giftOf(prize) || pointsOf(prize.points) : gettext("Opens later");
  // The count comes first, where a long name cannot push it out of sight.
  const shares = prize.tickets_count > 1 ? `×${digits(prize.tickets_count)}` : "";
  if (won) line = `★${shares} ${peopleAmong(prize.holders).map(({ name }) => name).join(", ")}`;
  else if (table.phase === "ended") line = gettext("Not won");
  const state = won ? "won" : prize.open && table.phase !== "ended" ? "open" : "";
  return make("li", state, make("b", "", prize.name), make("span", "", line));
}

/** @param {Page} page */
export function mountPrizes({ store }) {
  const list = byId("screen-prizes");
  let turns = 0;

  function paint() {
    const { table } = store.get();
    if (!table?.prizes.length) return;
    const total = table.prizes.length;
    const pages = Math.ceil(total / MOST_ON_A_PAGE);
    const size = Math.ceil(total / pages);
    const from = (turns % pages) * size;
    const shown = table.prizes.slice(from, from + size);
    list.textContent = "";
    list.append(...shown.map((prize) => rowOf(table, prize)));
    const range = { first: from + 1, last: from + shown.length, total };
    setText(byId("prizes-page"), pages > 1 ? gettext("%(first)s–%(last)s of %(total)s", range) : "");
  }

  store.onTable(paint);
  setInterval(() => {
    turns++;
    paint();
  }, PAGE_MS);
}
