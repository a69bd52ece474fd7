/** A round that starts by itself: the words that count down to it. */

import { gettext } from "../language/words.js";
import { clockOf } from "../ui/times.js";

/** @import {Store} from "../state/types.js" */

const SHOWN_WITHIN_S = 3600;

/**
 * @param {Store} store
 * @param {() => void} onTick Called each second while a start is coming.
 * @returns {() => string}
 */
export function startOf(store, onTick) {
  /** @type {number | null} By this device's own clock, which may be wrong about the hour. */
  let atMs = null;
  store.onTable((table, { type }) => {
    if (type === "state") atMs = table.starts_in_s === null ? null : Date.now() + table.starts_in_s * 1000;
  });
  setInterval(() => atMs !== null && onTick(), 1000);

  return () => {
    const { table } = store.get();
    if (table?.on_hold && table.party?.auto_start) return gettext("Waiting for the host.");
    if (atMs === null) return "";
    const leftS = (atMs - Date.now()) / 1000;
    if (leftS > SHOWN_WITHIN_S) return gettext("The game will start by itself.");
    return leftS > 0 ? gettext("Starts in %(clock)s", { clock: clockOf(leftS) }) : gettext("Waiting for the host.");
  };
}
