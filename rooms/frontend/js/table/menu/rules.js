/** The sheet of this table's rules and prizes, which the server draws. */

import { fetchFragment } from "../../net/fragments.js";
import { isRunning } from "../../state/selectors.js";
import { byId } from "../../ui/dom.js";

/** @import {Page, Table} from "../../state/types.js" */

/** @param {Page} page */
export function mountRules({ store }) {
  const [sheet, body] = [byId("table-rules"), byId("table-rules-body")];
  /** The rules that are showing or loading. */
  let wanted = "";

  /** @param {Table} table */
  async function refresh(table) {
    body.classList.toggle("lightable", isRunning(table) && table.tickets.length > 0);
    const rules = JSON.stringify([table.rules, table.seats.filter((seat) => seat.auto_claim)]);
    if (sheet.hidden || rules === wanted) return;
    wanted = rules;
    const fetched = await fetchFragment(`/t/${table.code}/rules/?part=1`);
    if (rules !== wanted) return;
    byId("table-rules-failed").hidden = fetched !== null;
    body.textContent = "";
    if (fetched) body.append(...fetched);
    else wanted = "";
  }

  // On the document, so that it runs once the sheet has opened.
  document.addEventListener("click", ({ target }) => {
    const { table } = store.get();
    if (!table || !(target instanceof Element)) return;
    if (target.closest("[data-opens=table-rules]")) refresh(table);
  });

  store.onTable(refresh);
}
