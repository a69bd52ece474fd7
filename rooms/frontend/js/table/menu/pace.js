/** The host's choice of pace: one of the named four, or any number of seconds. */

import { digits, inChosenDigits, parseSeconds } from "../../language/digits.js";
import { gettext } from "../../language/words.js";
import { byId, setText } from "../../ui/dom.js";

/** @import {Pace, Page} from "../../state/types.js" */

const FASTEST_S = 1;
const SLOWEST_S = 30;

/** @param {Page} page */
export function mountPace({ store, send }) {
  const form = byId("pace");
  const field = /** @type {HTMLInputElement} */ (byId("pace-seconds"));
  const choices = [...form.querySelectorAll("[data-pace]")];

  /** @param {string} problem */
  function complain(problem) {
    setText(byId("pace-problem"), problem);
    field.setAttribute("aria-invalid", String(problem !== ""));
  }

  /** @param {Pace} pace */
  async function choose(pace) {
    const reply = await send({ type: "pace", pace });
    complain(reply.ok ? "" : inChosenDigits(reply.message ?? ""));
    if (reply.ok && typeof pace === "string") field.value = "";
  }

  for (const button of choices) {
    const pace = /** @type {Pace} */ (button.getAttribute("data-pace"));
    button.addEventListener("click", () => choose(pace));
  }
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const seconds = parseSeconds(field.value);
    if (seconds !== null && seconds >= FASTEST_S && seconds <= SLOWEST_S) {
      choose(seconds);
      return;
    }
    const limits = { least: digits(FASTEST_S), most: digits(SLOWEST_S) };
    complain(gettext("Type a number of seconds from %(least)s to %(most)s.", limits));
  });

  store.onTable(({ rules }) => {
    for (const button of choices) {
      button.setAttribute("aria-pressed", String(button.getAttribute("data-pace") === rules.pace));
    }
  });
}
