/** The results page's tickets and prizes, as they stood after any call. */

import { all } from "../ui/dom.js";

/** @param {string | undefined} listed Numbers with spaces between; 0 is a blank square. */
export const numbersIn = (listed) => (listed?.match(/\d+/g) ?? []).map(Number);

/**
 * @param {HTMLElement} held A ticket with the prizes that it won.
 * @param {number[]} called
 * @param {boolean} isOver
 */
function showTicket(held, called, isOver) {
  const squares = numbersIn(held.dataset.squares);
  const wins = all(held, "[data-pattern]").filter((win) => !win.classList.contains("to-come"));
  const pattern = wins.flatMap((win) => numbersIn(win.dataset.pattern));
  all(held, ".cell").forEach((cell, index) => {
    const number = squares[index];
    cell.classList.toggle("inked", called.includes(number));
    cell.classList.toggle("pattern", pattern.includes(number));
    cell.classList.toggle("newest", !isOver && number === called[called.length - 1]);
  });
}

/**
 * @param {number[]} called All the game's calls.
 * @param {number} count
 * @returns {string} The prizes that went last, and to whom.
 */
export function showScene(called, count) {
  for (const won of all(document, "[data-call]")) {
    won.classList.toggle("to-come", Number(won.dataset.call) > count);
  }
  for (const held of all(document, "[data-squares]")) {
    showTicket(held, called.slice(0, count), count === called.length);
  }
  const gone = all(document, ".results-prizes [data-call]:not(.to-come)");
  const last = gone.filter((prize) => prize.dataset.call === gone[gone.length - 1].dataset.call);
  const news = last.map((prize) => `${all(prize, "b")[0].textContent}: ${prize.dataset.holders}`);
  return news.join(" · ");
}
