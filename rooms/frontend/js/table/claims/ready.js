/** Among many prizes the ready one may be out of sight, so one button in one place claims it. */

import { gettext } from "../../language/words.js";
import { worthClaiming } from "../../state/chances.js";
import { preference } from "../../state/preferences.js";
import { byId, setAttribute, setText } from "../../ui/dom.js";
import { createActions } from "./quick-play.js";

/** @import {Page} from "../../state/types.js" */

/** @param {Page} page */
export function mountReadyButton(page) {
  const act = createActions(page);
  const button = byId("claim-ready");
  button.addEventListener("click", () => act("claim"));

  page.store.onTable((table, _message, state) => {
    const offered = byId("game").matches(".crowded") && table.tickets.length > 0 && preference("hints", true);
    byId("game").classList.toggle("with-ready", offered);
    button.hidden = !offered;
    if (!offered) return;
    const ready = [...new Set(worthClaiming(state).map(({ prize }) => prize))];
    let words = gettext("Nothing ready");
    if (ready.length === 1) words = gettext("Claim %(prize)s!", { prize: ready[0].name });
    if (ready.length > 1) words = gettext("Claim %(count)s prizes!", { count: ready.length });
    setText(button, words);
    setAttribute(button, "aria-disabled", String(ready.length === 0));
  });
}
