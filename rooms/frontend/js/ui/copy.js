/** Buttons that copy a field's text: `data-copies="ID"`. Plain http has no clipboard. */

import { all, byId, make, setText } from "./dom.js";

const COPIED_MS = 2000;

/**
 * @param {string} text
 * @param {HTMLElement} button
 */
async function copyText(text, button) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Beside the button, because the rest of the page is inert while a sheet is open.
    const field = make("textarea", "visually-hidden", text);
    field.readOnly = true;
    button.after(field);
    field.select();
    field.setSelectionRange(0, text.length);
    const copied = document.execCommand("copy");
    field.remove();
    button.focus();
    return copied;
  }
}

/** @param {ParentNode} parent */
export function mountCopying(parent) {
  for (const button of all(parent, "[data-copies]")) {
    const label = button.textContent ?? "";
    const { copies = "", done = "", failed = "" } = button.dataset;
    button.hidden = false;
    button.onclick = async () => {
      const field = /** @type {HTMLInputElement} */ (byId(copies));
      const copied = await copyText(field.value, button);
      if (!copied) field.select();
      setText(button, copied ? done : failed);
      setTimeout(() => setText(button, label), COPIED_MS);
    };
  }
}
