/** Which commands outlive a dropped connection, and which refusals will pass. */

/** @import {Command} from "../state/types.js" */

/**
 * A player's own taps keep their meaning however late they arrive, because a claim carries the
 * count that it was made on. A host's do not: a late "pause" or "new game" would surprise everyone.
 */
const DURABLE = ["mark", "marking", "claim"];

/**
 * @param {Command} command
 * @param {string | null} game The game that the table is on now.
 */
export function shouldResend(command, game) {
  return DURABLE.includes(command.type) && (command.game ?? null) === game;
}

/** @param {string} error */
export function isForNow(error) {
  return ["busy", "unavailable", "too_many"].includes(error);
}
