/** Takes a step of the set-up without leaving the page: post the form, and swap in what changed. */

import { fetchPage } from "../net/fragments.js";
import { byId } from "../ui/dom.js";
import { fieldsOf, saveDraft } from "../ui/drafts.js";

/** @import {Draft} from "../ui/drafts.js" */

/** @param {EventTarget | null} target */
export const asInput = (target) => (target instanceof HTMLInputElement ? target : null);

/** @param {HTMLFormElement} form */
export function stepsOf(form) {
  /** @type {Set<HTMLInputElement>} Changed since the form was posted, so newer than the answer. */
  const touched = new Set();
  let queue = Promise.resolve();
  let waiting = 0;
  form.addEventListener("input", (event) => {
    const input = asInput(event.target);
    if (input) touched.add(input);
  });

  /**
   * @param {string} step
   * @param {Draft} fields
   */
  async function post(step, fields = fieldsOf(form)) {
    const token = String(new FormData(form).get("csrfmiddlewaretoken"));
    const body = new URLSearchParams([["do", step], ["csrfmiddlewaretoken", token], ...fields]);
    touched.clear();
    return (await fetchPage(form.action, { method: "POST", body }))?.page;
  }

  function keepTouched() {
    for (const old of touched) {
      const input = old.id ? asInput(document.getElementById(old.id)) : null;
      if (input?.type === "radio") input.checked = old.checked;
      else if (input) input.value = old.value;
    }
  }

  /**
   * @param {Document} page
   * @param {string[]} ids
   */
  function swap(page, ids) {
    const focused = document.activeElement?.id;
    const wasOpen = byId("setup-options").parentElement?.hasAttribute("open");
    for (const id of ids) {
      const fresh = page.getElementById(id);
      // The children only, so that a live region stays the one a screen reader is watching.
      const part = document.getElementById(id);
      if (!fresh || !part) continue;
      part.textContent = "";
      part.append(...fresh.childNodes);
    }
    byId("setup-options").parentElement?.toggleAttribute("open", wasOpen);
    keepTouched();
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  }

  return {
    /**
     * Steps wait their turn, as each posts what the last one left.
     * @param {string} step
     * @param {string[]} ids The parts of the page that it may change.
     * @param {() => void} [then]
     * @param {Draft} [fields] To post in place of the form's own.
     */
    take(step, ids, then, fields) {
      waiting += 1;
      form.setAttribute("aria-busy", "true");
      queue = queue.then(async () => {
        const page = await post(step, fields);
        const fresh = page?.getElementById(form.id);
        byId("setup-offline").hidden = Boolean(fresh);
        waiting -= 1;
        form.setAttribute("aria-busy", String(waiting > 0));
        if (!page || !fresh) return;
        if (ids.includes("setup-panel")) form.className = fresh.className;
        swap(page, ids);
        saveDraft(form);
        then?.();
      });
    },
    isBusy: () => waiting > 0,
    settled: () => queue,
  };
}
