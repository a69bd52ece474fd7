/** "One to go" and "Ready" on the prize buttons. */

import { gettext } from "../../language/words.js";
import { nearest } from "../../state/chances.js";
import { preference } from "../../state/preferences.js";
import { byId, make, setText } from "../../ui/dom.js";

/** @import {Page} from "../../state/types.js" */

/** @param {Page} page */
export function mountHints({ store }) {
  store.onTable((_table, _message, state) => {
    const chances = preference("hints", true) ? nearest(state) : [];
    for (const button of byId("prizes").querySelectorAll("[data-prize]")) {
      const key = button.getAttribute("data-prize");
      const left = chances.find(({ prize }) => prize.key === key)?.left ?? Infinity;
      const hint = button.querySelector(".prize-hint") ?? button.appendChild(make("span", "prize-hint"));
      setText(hint, [gettext("Ready!"), gettext("One to go")][left] ?? "");
      if (left > 1) button.removeAttribute("data-hint");
      else button.setAttribute("data-hint", left ? "near" : "ready");
    }
  });
}
