/** This phone's switches (the large view, hints and shortcuts), and the host's for everyone. */

import { onPreference, preference, setPreference } from "../../state/preferences.js";
import { all, byId, setAttribute } from "../../ui/dom.js";

/** @import {Page} from "../../state/types.js" */

const SWITCHES = Object.entries({ large: false, hints: true, shortcuts: true });

function paint() {
  for (const [name, usual] of SWITCHES) {
    byId(`${name}-switch`).setAttribute("aria-checked", String(preference(name, usual)));
  }
  document.body.classList.toggle("large-view", preference("large", false));
}

/** @param {Page} page */
export function mountSwitches({ store, send }) {
  for (const button of all(document, "[data-rule]")) {
    const rule = /** @type {"reactions" | "suspense"} */ (button.dataset.rule);
    button.addEventListener("click", () => send({ type: "arrange", rules: { [rule]: !store.get().table?.rules[rule] } }));
    store.onTable(({ rules }) => setAttribute(button, "aria-checked", String(rules[rule])));
  }
  for (const [name, usual] of SWITCHES) {
    byId(`${name}-switch`).addEventListener("click", () => setPreference(name, !preference(name, usual)));
  }
  onPreference(paint);
  paint();
}
