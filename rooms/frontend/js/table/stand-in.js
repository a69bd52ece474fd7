/** Tells everyone when the controls pass from an absent host, and when they go back. */

import { gettext } from "../language/words.js";
import { isHost, isOwner, seatOf } from "../state/selectors.js";

/** @import {Page, Table} from "../state/types.js" */

/** @param {Table} table */
function news(table) {
  const name = seatOf(table, table.owner)?.name ?? "";
  if (table.host === table.owner) return gettext("%(name)s is back, and has the controls.", { name });
  if (isHost(table)) return gettext("You have the controls until %(name)s is back.", { name });
  const other = seatOf(table, table.host)?.name ?? "";
  return gettext("%(name)s is away, so %(other)s has the controls.", { name, other });
}

/** @param {Page} page */
export function mountStandIn({ store }) {
  let host = 0;
  store.onTable((table) => {
    const changed = table.host !== (host || table.owner);
    host = table.host;
    if (changed && !isOwner(table)) store.dispatch({ type: "notice", text: news(table) });
  });
}
