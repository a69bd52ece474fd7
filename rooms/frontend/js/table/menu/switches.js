/** This phone's switches: the large view, hints and shortcuts. */

import { onPreference, preference, setPreference } from "../../state/preferences.js";
import { byId } from "../../ui/dom.js";

const SWITCHES = Object.entries({ large: false, hints: true, shortcuts: true });

function paint() {
  for (const [name, usual] of SWITCHES) {
    byId(`${name}-switch`).setAttribute("aria-checked", String(preference(name, usual)));
  }
  document.body.classList.toggle("large-view", preference("large", false));
}

export function mountSwitches() {
  for (const [name, usual] of SWITCHES) {
    byId(`${name}-switch`).addEventListener("click", () => setPreference(name, !preference(name, usual)));
  }
  onPreference(paint);
  paint();
}
