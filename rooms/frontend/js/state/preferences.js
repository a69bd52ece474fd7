/** This phone's own choices. Where storage is refused, they last as long as the page. */

import { onDevice } from "./storage.js";

/** @type {Map<string, any>} */
const chosen = new Map();
/** @type {((name: string) => void)[]} */
const listeners = [];

/**
 * @template Value
 * @param {string} name
 * @param {Value} fallback
 * @returns {Value}
 */
export function preference(name, fallback) {
  if (!chosen.has(name)) chosen.set(name, onDevice.read(name, null));
  return chosen.get(name) ?? fallback;
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function setPreference(name, value) {
  chosen.set(name, value);
  onDevice.write(name, value);
  for (const listener of listeners) listener(name);
}

/** @param {(name: string) => void} listener */
export function onPreference(listener) {
  listeners.push(listener);
}
