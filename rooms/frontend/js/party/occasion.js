/** The party's name, theme and picture, wherever a page has a place for them. */

import { roundOf } from "../language/phrases.js";
import { all, byId, make, setAttribute, setText } from "../ui/dom.js";

/** @import {Page} from "../state/types.js" */

/**
 * The server has put the theme into the page, so this acts only when the host changes it.
 * @param {string} theme
 * @param {string} colour
 */
function wear(theme, colour) {
  const worn = document.getElementById("theme");
  if (theme === "classic") return worn?.remove();
  const link = worn ?? document.head.appendChild(Object.assign(make("link", ""), { id: "theme", rel: "stylesheet" }));
  setAttribute(link, "href", `/theme/${theme}.css${colour && `?colour=${colour.slice(1)}`}`);
}

/** @param {Page} page */
export function mountOccasion({ store }) {
  const usual = byId("bar-title").textContent ?? "";
  store.onTable((table, { type }) => {
    if (type !== "state") return;
    const { title = "", picture = "", theme = "classic", colour = "" } = table.party ?? {};
    wear(theme, colour);
    setText(byId("bar-title"), [roundOf(table), title].filter(Boolean).join(" · ") || usual);
    for (const image of all(document, "img.party-picture")) {
      image.hidden = !picture;
      if (picture) setAttribute(image, "src", `/picture/${picture}`);
    }
  });
}
