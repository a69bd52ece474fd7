/** What this phone has done in its last few games: its taps on tickets, and the calls it has shown. */

import { onDevice } from "./storage.js";

/** @typedef {{game: string, seen: number, marks: Record<string, boolean>}} Played Marks are by "ticket number". */

const MOST_KEPT = 4;

/** @returns {Played[]} */
const kept = () => onDevice.read("games", []);

/**
 * Read afresh each time, since another tab may hold the same seat.
 * @param {string} game
 * @returns {Played}
 */
export function playedIn(game) {
  return kept().find((one) => one.game === game) ?? { game, seen: 0, marks: {} };
}

/** @param {Played} played */
export function keep(played) {
  onDevice.write("games", [played, ...kept().filter(({ game }) => game !== played.game)].slice(0, MOST_KEPT));
}
