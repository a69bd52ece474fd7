/** The caller's languages, as the menu lists them. */

import { all, byId } from "../ui/dom.js";

export const LANGUAGES = all(byId("voice-language"), "option").map((option) => ({
  code: option.lang,
  name: option.textContent ?? "",
  /** Languages whose voices on a device can read its letters. */
  readBy: option.dataset.readBy?.split(" ") ?? [],
  longestNumberS: Number(option.dataset.longest),
  hasBlind: "blind" in option.dataset,
}));

/** @param {string} wanted */
export const languageOf = (wanted) => LANGUAGES.find(({ code }) => code === wanted);
