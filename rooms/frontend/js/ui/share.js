/** Sharing a link. Plain http lacks the phone's own share menu, so a sheet stands in. */

import { byId } from "./dom.js";
import { openSheet } from "./sheet.js";

/**
 * @param {string} text
 * @param {string} url Empty where there is only the text.
 * @param {HTMLCanvasElement} [picture]
 */
export async function share(text, url, picture) {
  const whole = `${text} ${url}`.trim();
  try {
    /** @type {Blob | null | undefined} */
    const drawn = picture && (await new Promise((resolve) => picture.toBlob(resolve)));
    const files = drawn ? [new File([drawn], "tambola.png", { type: drawn.type })] : [];
    await navigator.share(drawn && navigator.canShare?.({ files }) ? { text: whole, files } : { text, url: url || undefined });
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return;
    const body = encodeURIComponent(whole);
    byId("share-link").hidden = byId("share-copy").hidden = !url;
    /** @type {HTMLInputElement} */ (byId("share-link")).value = url;
    byId("share-whatsapp").setAttribute("href", `https://wa.me/?text=${body}`);
    byId("share-sms").setAttribute("href", `sms:?&body=${body}`);
    byId("share-email").setAttribute("href", `mailto:?body=${body}`);
    /** @type {HTMLTextAreaElement} */ (byId("share-words")).value = `${text}\n${url}`.trim();
    const saver = byId("share-picture");
    saver.hidden = !picture;
    if (picture) {
      const address = picture.toDataURL();
      saver.setAttribute("href", address);
      saver.firstElementChild?.setAttribute("src", address);
    }
    openSheet("share");
  }
}
