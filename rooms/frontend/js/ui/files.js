/** A file that is too large is refused as it is chosen, and not after a slow upload. */

import { all } from "./dom.js";

export function checkFileSizes() {
  for (const field of /** @type {HTMLInputElement[]} */ (all(document, "input[data-most-bytes]"))) {
    field.addEventListener("change", () => {
      const { mostBytes, tooLarge = "" } = field.dataset;
      field.setCustomValidity((field.files?.[0]?.size ?? 0) > Number(mostBytes) ? tooLarge : "");
      field.reportValidity();
    });
  }
}
