/** The catalogue's search, as you type. */

import { digits } from "../language/digits.js";
import { wordsOf } from "../language/search.js";
import { byId, setText } from "../ui/dom.js";
import "./site.js";

const field = /** @type {HTMLInputElement} */ (byId("search"));
const cards = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-names]")]);

function search() {
  const words = wordsOf(field.value);
  for (const card of cards) card.hidden = !words.every((word) => card.dataset.names?.includes(word));
  for (const group of document.querySelectorAll("section")) {
    group.hidden = !group.querySelector("[data-names]:not([hidden])");
    document.querySelector(`[href="#${group.id}"]`)?.toggleAttribute("hidden", group.hidden);
  }
  const found = cards.filter((card) => !card.hidden).length;
  const status = byId("found");
  const sentence = status.dataset.sentence ?? "";
  setText(status, sentence.replace("{found}", digits(found)).replace("{total}", digits(cards.length)));
  byId("none-found").hidden = found > 0;
}

field.addEventListener("input", search);
// Something may have been typed before this script arrived, or put back by the Back button.
window.addEventListener("pageshow", search);
