/** A little confetti, kept inside one box so that it never falls over a ticket. */

import { animate, make } from "./dom.js";

const PIECES = 28;
const COLOURS = 5;

/** @param {HTMLElement} box An element of class `confetti`. */
export function throwConfetti(box) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  box.textContent = "";
  for (let index = 0; index < PIECES; index++) {
    const piece = make("i", `tint-${index % COLOURS}`);
    piece.style.left = `${Math.random() * 100}%`;
    box.append(piece);
    const drift = (Math.random() - 0.5) * 120;
    const turns = (Math.random() - 0.5) * 5;
    const fall = `translate(${drift}px, ${box.clientHeight + 24}px) rotate(${turns}turn)`;
    const flight = animate(
      piece,
      { transform: ["translate(0, 0) rotate(0turn)", fall], opacity: [1, 1, 1, 0] },
      { duration: 1300 + Math.random() * 1200, delay: Math.random() * 600, easing: "ease-in" },
    );
    if (flight) flight.onfinish = () => piece.remove();
    else piece.remove();
  }
}
