/** All ninety numbers, with those called lit. */

import { digits } from "../../language/digits.js";
import { LAST_NUMBER, newestCall } from "../../state/selectors.js";
import { byId, make, setText } from "../../ui/dom.js";

/** @import {Page} from "../../state/types.js" */

/** @param {Page} page */
export function mountBoard({ store }) {
  const squares = Array.from({ length: LAST_NUMBER }, () => make("li", ""));
  byId("board").append(...squares);

  store.onTable((table) => {
    const called = new Set(table.called);
    squares.forEach((square, index) => {
      const number = index + 1;
      setText(square, digits(number));
      square.classList.toggle("called", called.has(number));
      square.classList.toggle("latest", number === newestCall(table));
      // Read aloud, the board is simply the list of numbers called.
      square.setAttribute("aria-hidden", String(!called.has(number)));
    });
  });
}
