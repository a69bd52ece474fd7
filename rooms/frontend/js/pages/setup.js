/** The set-up form works without this. With it, nothing reloads and the preview is live. */

import { countTicks, search } from "../setup/picker.js";
import { stepPoints } from "../setup/points.js";
import { asInput, stepsOf } from "../setup/steps.js";
import { byId } from "../ui/dom.js";
import { copyOnTap } from "../ui/share.js";

const EVERYTHING = ["setup-enter", "setup-errors", "setup-level", "setup-rules", "setup-panel"];
const TYPING_MS = 200;

const form = /** @type {HTMLFormElement} */ (byId("setup-form"));
const steps = stepsOf(form);
let typing = 0;

/** @param {string} selector */
const all = (selector) => /** @type {HTMLElement[]} */ ([...form.querySelectorAll(selector)]);

/** Shows what needs a script, and hides what a script makes needless. */
function enhance() {
  for (const button of all("[data-step]")) button.hidden = false;
  for (const button of all("#own-show, #picker-find")) button.hidden = true;
  const kind = asInput(form.querySelector("[name=own-kind]:checked"))?.value;
  for (const part of all("[data-kind]")) part.hidden = part.dataset.kind !== kind;
}

function offerCopy() {
  const [button] = all("#setup-copy");
  const address = asInput(form.querySelector("#setup-address"));
  if (!button || !address) return;
  copyOnTap(button, address);
  button.hidden = false;
  button.focus();
}

/**
 * Lead the eye, and a screen reader, to what a step has brought.
 * @param {string} step
 */
function arrive(step) {
  enhance();
  offerCopy();
  const [error] = all("#setup-panel .error");
  if (byId("setup-errors").textContent?.trim()) byId("setup-errors").focus();
  else if (error) error.closest(".field")?.querySelector("input")?.focus();
  else if (form.classList.contains("has-panel")) {
    byId("panel-title").focus();
    form.scrollIntoView();
  } else if (step.startsWith("remove")) byId("prizes-title").focus({ preventScroll: true });
  else if (["list", "picked", "designed"].includes(step)) {
    byId("prizes-title").focus();
    byId("prizes-title").scrollIntoView();
  }
}

/** @param {HTMLInputElement} input */
function changed({ name, value }) {
  if (name === "search") return search(value);
  if (name === "pick") return countTicks();
  if (name.startsWith("name")) return;
  // The link no longer says what the form says.
  for (const kept of all("#setup-kept")) kept.hidden = true;
  enhance();
  if (name === "houses" || name === "order") {
    return steps.take("list", ["setup-presets", "setup-prizes"], enhance);
  }
  const isDesign = name.startsWith("own-");
  clearTimeout(typing);
  typing = window.setTimeout(() => {
    if (isDesign) steps.take("preview", ["own-preview"]);
    else steps.take("look", ["setup-presets", "setup-warning"]);
  }, TYPING_MS);
}

form.addEventListener("input", (event) => {
  const input = asInput(event.target);
  if (input) changed(input);
});

// Enter in a field clicks the first button, so this hears that too.
form.addEventListener("click", (event) => {
  const button = event.target instanceof Element ? event.target.closest("button") : null;
  if (!button || button.id === "setup-copy") return;
  if (button.dataset.step) return stepPoints(button);
  clearTimeout(typing);
  if (button.name === "do") {
    event.preventDefault();
    if (button.value !== "find") steps.take(button.value, EVERYTHING, () => arrive(button.value));
  } else if (steps.isBusy()) {
    // A preset tapped a moment ago must reach the form before the form is sent.
    event.preventDefault();
    void steps.settled().then(() => form.submit());
  }
});

enhance();
offerCopy();
