/** The party's name and picture, wherever a page has a place for them. */

import { roundOf } from "../language/phrases.js";
import { all, byId, setAttribute, setText } from "../ui/dom.js";

/** @import {Page} from "../state/types.js" */

/** @param {Page} page */
export function mountOccasion({ store }) {
  const usual = byId("bar-title").textContent ?? "";
  store.onTable((table, { type }) => {
    if (type !== "state") return;
    const { title = "", picture = "" } = table.party ?? {};
    setText(byId("bar-title"), [roundOf(table), title].filter(Boolean).join(" · ") || usual);
    for (const image of all(document, "img.party-picture")) {
      image.hidden = !picture;
      if (picture) setAttribute(image, "src", `/picture/${picture}`);
    }
  });
}
