/** Notes this table and its results for the home page. */

import { gettext } from "../language/words.js";
import { championOf } from "../party/standings.js";
import { isOwner, seatOf } from "../state/selectors.js";
import { drop, remember } from "../state/visits.js";
import { outcomeOf } from "./outcome.js";

/** @import {Page} from "../state/types.js" */

/** @param {Page} page */
export function mountVisit({ store }) {
  store.onTable((table, { type }, { failure }) => {
    const { code, game } = table;
    if (failure && !failure.error.startsWith("too_many")) return drop("tables", code);
    if ((type !== "state" && type !== "ended") || table.you === null) return;
    const name = seatOf(table, table.owner)?.name ?? "";
    const words = isOwner(table) ? gettext("Your table %(code)s", { code }) : gettext("%(name)s’s table %(code)s", { name, code });
    remember("tables", { id: code, code, words: table.party?.title || words });
    const party = table.party_over && table.rounds > 1 && table.party?.id;
    if (party) remember("results", { id: party, code, words: championOf(table), folder: "p" });
    if (!game || table.phase !== "ended") return;
    if (table.past.includes(game)) remember("results", { id: game, code, words: outcomeOf(table) });
    else drop("results", game);
  });
}
