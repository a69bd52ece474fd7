/** Copying and sharing a link. Plain http has neither the clipboard nor the phone's share menu. */

import { gettext } from "../language/words.js";
import { byId, make, setText } from "./dom.js";
import { openSheet } from "./sheet.js";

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

/**
 * @param {HTMLElement} button
 * @param {HTMLInputElement} field Holds the link, and is selected if the browser will not copy.
 */
export function copyOnTap(button, field) {
  const label = button.textContent ?? "";
  button.addEventListener("click", async () => {
    const copied = await copyText(field.value, button);
    if (!copied) field.select();
    setText(button, copied ? gettext("Copied!") : gettext("Copy it by hand"));
    setTimeout(() => setText(button, label), COPIED_MS);
  });
}

/**
 * @param {string} text
 * @param {string} url
 */
export async function share(text, url) {
  try {
    await navigator.share({ text, url });
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return;
    const body = encodeURIComponent(`${text} ${url}`);
    /** @type {HTMLInputElement} */ (byId("share-link")).value = url;
    byId("share-whatsapp").setAttribute("href", `https://wa.me/?text=${body}`);
    byId("share-sms").setAttribute("href", `sms:?&body=${body}`);
    byId("share-email").setAttribute("href", `mailto:?body=${body}`);
    openSheet("share");
  }
}

export function mountShare() {
  copyOnTap(byId("share-copy"), /** @type {HTMLInputElement} */ (byId("share-link")));
}
