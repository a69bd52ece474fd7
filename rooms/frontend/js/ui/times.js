/** Dates and times in the reader's own time zone. The server's text stands where there is no script. */

import { inChosenDigits } from "../language/digits.js";
import { all, setText } from "./dom.js";

/** @type {Record<string, Intl.DateTimeFormatOptions>} */
const STYLES = {
  day: { day: "numeric", month: "long", year: "numeric" },
  moment: { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" },
};

/**
 * @param {Date} date
 * @param {string} style
 */
export function localTime(date, style) {
  const { lang } = document.documentElement;
  // The reader's own kind of English orders a date as they expect.
  const locale = navigator.language.startsWith(lang) ? navigator.language.split("-u-")[0] : lang;
  return inChosenDigits(date.toLocaleString(`${locale}-u-nu-latn`, STYLES[style]));
}

/** @param {ParentNode} parent Holds such as `<time datetime="…" data-style="day">`. */
export function showLocalTimes(parent) {
  for (const time of all(parent, "time[data-style]")) {
    setText(time, localTime(new Date(time.getAttribute("datetime") ?? ""), time.dataset.style ?? ""));
  }
}
