/** Sharing a link. Plain http lacks the phone's own share menu, so a sheet stands in. */

import { byId } from "./dom.js";
import { openSheet } from "./sheet.js";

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
