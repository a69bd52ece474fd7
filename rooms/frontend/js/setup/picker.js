/** Searching and counting in the list of all prizes. */

import { inChosenDigits } from "../language/digits.js";
import { wordsOf } from "../language/search.js";
import { byId, setText } from "../ui/dom.js";

/** @param {string} typed */
export function search(typed) {
  const words = wordsOf(typed);
  const groups = [...byId("setup-panel").querySelectorAll("fieldset")];
  for (const group of groups) {
    const entries = [...group.querySelectorAll("label")];
    for (const entry of entries) {
      entry.hidden = !words.every((word) => entry.dataset.names?.includes(word));
    }
    group.hidden = entries.every((entry) => entry.hidden);
  }
  byId("picker-none").hidden = groups.some((group) => !group.hidden);
}

export function countTicks() {
  const tally = byId("picker-tally");
  const { others, most, words = "" } = tally.dataset;
  const chosen = document.querySelectorAll("[name=pick]:checked").length + Number(others);
  setText(tally, inChosenDigits(words.replace("#", String(chosen))));
  tally.classList.toggle("over", chosen > Number(most));
}
