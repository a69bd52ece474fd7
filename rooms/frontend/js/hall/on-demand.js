/** Fetches the console, for those who run a hall or a table with paper or a guest list. */

import { isOwner, isStaff } from "../state/selectors.js";

/** @import {Page} from "../state/types.js" */

/** @param {Page} page */
export function mountConsoleOnDemand(page) {
  const stop = page.store.onTable((table) => {
    if (!isStaff(table) || !(table.hall || table.printed || table.invited || !isOwner(table))) return;
    stop();
    import("./console.js").then(({ mountConsole }) => mountConsole(page));
  });
}
