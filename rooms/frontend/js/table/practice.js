/** A mark and a claim to try while waiting. Nothing of it reaches the server. */

import { digits } from "../language/digits.js";
import { gettext } from "../language/words.js";
import { byId, setText } from "../ui/dom.js";
import { createTicket } from "../ui/ticket.js";

/** @import {Page} from "../state/types.js" */

const GRID = [
  [4, null, 23, null, 41, null, 67, null, 85],
  [null, 12, null, 35, 48, null, null, 72, 88],
  [9, 16, null, 38, null, 54, null, 79, null],
];
const MARKED = [4, 23, 67, 85, 35];
const CALLED = 41;

/** @param {Page} page */
export function mountPractice({ store }) {
  const fold = /** @type {HTMLDetailsElement} */ (byId("practice"));
  const [place, claim] = [byId("practice-ticket"), byId("practice-claim")];
  const say = (/** @type {string} */ words) => setText(byId("practice-words"), words);
  const ask = () => say(gettext("The caller says %(number)s. Tap it on the ticket.", { number: digits(CALLED) }));
  let marked = false;

  function begin() {
    const slip = createTicket({ ticket: 1, grid: GRID }, (number) => number === CALLED && mark(true));
    /** @param {boolean} on */
    function mark(on) {
      marked = on;
      slip.paint({ name: gettext("Practice"), marks: on ? [...MARKED, CALLED] : MARKED, newest: CALLED });
      claim.className = `button ${on ? "primary" : "quiet"}`;
      if (on) say(gettext("The top line is full. Claim it with the button!"));
      else ask();
    }
    place.append(slip.element);
    mark(false);
  }

  fold.addEventListener("toggle", () => {
    place.textContent = "";
    if (fold.open) begin();
  });
  claim.addEventListener("click", () => (marked ? say(`🎉 ${gettext("That is all there is to it. You are ready!")}`) : ask()));
  store.onTable(({ phase }) => {
    if (phase !== "lobby") fold.open = false;
  });
}
