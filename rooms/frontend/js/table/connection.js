/** Says when the page is connecting or offline, or can no longer reach its table. */

import { gettext } from "../language/words.js";
import { byId, setText } from "../ui/dom.js";
import { closeSheet } from "../ui/sheet.js";

/** @import {Page, State} from "../state/types.js" */

/**
 * Why nothing is happening, or "" when all is well.
 * @param {State} state
 */
export function delayOf({ connection, trouble, refusal }) {
  return refusal ?? trouble ?? (connection === "offline" ? gettext("Offline. Reconnecting…") : "");
}

/** @param {Page} page */
export function mountConnection({ store }) {
  store.subscribe((state) => {
    const { table, failure } = state;
    byId("loading").hidden = Boolean(table || failure);
    setText(byId("offline"), delayOf(state));
    byId("failure").hidden = !failure;
    if (!failure) return;
    setText(byId("failure-text"), failure.message);
    const unseated = failure.error === "bad_token";
    byId("failure-rejoin").hidden = byId("failure-unseated").hidden = !unseated;
    byId("failure-unreachable").hidden = unseated;
    for (const sheet of document.querySelectorAll(".sheet")) closeSheet(sheet.id);
  });
}
