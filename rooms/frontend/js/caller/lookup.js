/** With no connection: which of a ticket's numbers are out, and on which call. The host is the judge. */

import { digits, inLatinDigits } from "../language/digits.js";
import { gettext } from "../language/words.js";
import { LAST_NUMBER } from "../state/selectors.js";
import { make } from "../ui/dom.js";

/** Such as "Row 1:", whose figure is no number of the ticket. */
const LABEL = /^[^\d\n:]*\p{L}[^\d\n:]*\d?\s*:/gmu;

/**
 * A zero stands for an empty square.
 * @param {string} typed
 */
export function numbersIn(typed) {
  const found = inLatinDigits(typed).replace(LABEL, " ").match(/\d+/g) ?? [];
  return [...new Set(found.map(Number))].filter(Boolean);
}

/**
 * @param {string} typed
 * @param {number[]} called
 * @returns {HTMLElement[]}
 */
export function lookUp(typed, called) {
  const numbers = numbersIn(typed);
  const stray = numbers.find((number) => number > LAST_NUMBER);
  if (numbers.length === 0) return [make("p", "problem", gettext("Type the numbers on the ticket, with spaces between them."))];
  if (stray) return [make("p", "problem", gettext("%(number)s is not from 1 to 90. Is a space missing?", { number: stray }))];
  const rows = numbers.map((number) => {
    const call = called.indexOf(number) + 1;
    const when = call ? gettext("call %(call)s", { call }) : gettext("not out");
    return make("li", call ? "out" : "", make("b", "", digits(number)), " ", make("small", "", when));
  });
  const counts = { out: numbers.filter((number) => called.includes(number)).length, typed: numbers.length, calls: called.length };
  const list = Object.assign(make("ul", "", ...rows), { id: "out-list" });
  return [make("h3", "", gettext("Out so far: %(out)s of these %(typed)s. Calls so far: %(calls)s.", counts)), list];
}
