/** Translation in the browser. The page carries its language's catalogue in `#words`. */

import { digits, inChosenDigits } from "./digits.js";

/** @type {Record<string, string | string[]>} */
const catalogue = JSON.parse(document.getElementById("words")?.textContent || "{}");

/** @typedef {Record<string, string | number>} Values */

/**
 * @param {string} template
 * @param {Values} values
 */
function fill(template, values) {
  return inChosenDigits(template).replace(/%\((\w+)\)[sd]/g, (_, name) => {
    const value = values[name];
    return typeof value === "number" ? digits(value) : String(value);
  });
}

/**
 * Translate a sentence and fill in its `%(name)s` places.
 * @param {string} message
 * @param {Values} [values]
 */
export function gettext(message, values = {}) {
  const found = catalogue[message];
  return fill(typeof found === "string" ? found : message, values);
}

/**
 * By the catalogue's own rule, which the page lists under "" for the counts from 0 to 199.
 * @param {number} count
 */
function formOf(count) {
  const listed = catalogue[""] ?? "";
  return Number(listed[count < listed.length ? count : 100 + (count % 100)] ?? listed[listed.length - 1]);
}

/**
 * As `gettext`, for a sentence that depends on `%(count)s`.
 * @param {string} one
 * @param {string} many
 * @param {number} count
 * @param {Values} [values]
 */
export function ngettext(one, many, count, values = {}) {
  const found = catalogue[one];
  const english = count === 1 ? one : many;
  return fill(Array.isArray(found) ? found[formOf(count)] : english, { count, ...values });
}
