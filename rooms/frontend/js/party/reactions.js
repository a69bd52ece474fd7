/** Emoji from the players. They float inside boxes of class `floating`, which hold no ticket. */

import { all, animate, make } from "../ui/dom.js";

/** @import {Page} from "../state/types.js" */

const MOST_OF_A_KIND = 4;
const MOST_AFLOAT = 16;
const FLIGHT_MS = 2400;

/**
 * @param {HTMLElement} box
 * @param {string} emoji
 */
function float(box, emoji) {
  const piece = make("i", "", emoji);
  piece.style.left = `${Math.random() * 88}%`;
  box.append(piece);
  setTimeout(() => piece.remove(), FLIGHT_MS);
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const rise = `translate(${(Math.random() - 0.5) * 60}px, ${-box.clientHeight}px)`;
  animate(piece, { transform: ["translate(0, 0)", rise], opacity: [1, 1, 0] }, { duration: FLIGHT_MS, easing: "ease-out", fill: "forwards" });
}

/** @param {Page} page */
export function mountReactions({ store, send }) {
  for (const button of all(document, "[data-emoji]")) {
    button.addEventListener("click", () => {
      // One that waited for the signal would come after its moment.
      if (store.get().connection === "online") send({ type: "react", emoji: button.dataset.emoji });
    });
  }
  store.onTable((_, message) => {
    if (message.type !== "reactions" || document.hidden) return;
    const box = all(document, ".floating").find(({ clientHeight }) => clientHeight > 0);
    for (const [emoji, count] of Object.entries(message.counts)) {
      for (let made = 0; box && made < Math.min(count, MOST_OF_A_KIND) && box.childElementCount < MOST_AFLOAT; made++) float(box, emoji);
    }
  });
}
