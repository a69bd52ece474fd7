/** The − and + beside a prize's points. */

import { digits } from "../language/digits.js";

const STEP_POINTS = 5;

/** @param {string} text */
const inLatinDigits = (text) =>
  text.replace(/[०-९]/g, (digit) => String("०१२३४५६७८९".indexOf(digit)));

/** @param {HTMLElement} button */
export function stepPoints(button) {
  const input = button.parentElement?.querySelector("input");
  if (!input) return;
  const now = Number(inLatinDigits(input.value.normalize("NFKC")).replace(/[, ]/g, "")) || 0;
  const direction = Number(button.dataset.step);
  const steps = (direction > 0 ? Math.floor : Math.ceil)(now / STEP_POINTS) + direction;
  input.value = digits(Math.max(0, Math.min(steps * STEP_POINTS, Number(input.dataset.most))));
  input.dispatchEvent(new Event("input", { bubbles: true }));
}
