/** A form with one name in it. A refusal shows beside the name, which stays as it was typed. */

import { inChosenDigits } from "../language/digits.js";
import { byId, setText } from "./dom.js";

/** @import {Reply} from "../state/types.js" */

/**
 * @param {string} id The form, which holds `#ID-name` and `#ID-problem`.
 * @param {(name: string) => Promise<Reply>} submit
 * @param {() => void} done
 * @returns {(name: string) => void} Starts the form afresh with this name.
 */
export function nameForm(id, submit, done) {
  const field = /** @type {HTMLInputElement} */ (byId(`${id}-name`));
  let busy = false;

  /** @param {string} problem */
  function complain(problem) {
    setText(byId(`${id}-problem`), problem);
    field.setAttribute("aria-invalid", String(problem !== ""));
  }

  byId(id).addEventListener("submit", async (event) => {
    event.preventDefault();
    if (busy) return;
    busy = true;
    const reply = await submit(field.value);
    busy = false;
    if (reply.ok) done();
    else complain(inChosenDigits(reply.message ?? ""));
  });

  return (name) => {
    field.value = name;
    complain("");
  };
}
