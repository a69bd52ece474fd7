/** Joins the socket to the store: numbers the commands, pairs the replies, resends after a drop. */

import { gettext } from "../language/words.js";
import { shouldResend } from "./resend.js";
import { openSocket } from "./socket.js";

/** @import {Command, Page, Reply, ServerMessage, Store} from "../state/types.js" */

const RETRY_MS = 1000;
const MOST_RETRIES = 3;

/**
 * @param {Store} store
 * @param {string} path
 * @returns {Page["send"]} Every request gets a reply, if need be one made here.
 */
export function connect(store, path) {
  let lastId = 0;
  /** @type {Map<number, {command: Command, resolve: (reply: Reply) => void, isKept?: boolean, retries?: number}>} */
  const waiting = new Map();

  /** @param {Reply} reply */
  function settle(reply) {
    const asked = waiting.get(reply.id);
    if (!asked) return;
    waiting.delete(reply.id);
    store.dispatch({ ...reply, command: asked.command });
    asked.resolve(reply);
  }

  /**
   * @param {Command} command
   * @param {string} message
   */
  function giveUp({ id }, message) {
    settle({ type: "reply", id, ok: false, error: "offline", message });
  }

  /** @param {Command} command */
  function holdOrGiveUp(command) {
    if (shouldResend(command, store.get().table?.game ?? null)) return;
    giveUp(command, gettext("You are offline. Try that again once you are back."));
  }

  /**
   * A tap that the server could not save waits, unchanged, for the trouble to end.
   * @param {Reply} reply
   */
  function keepOrSettle(reply) {
    const asked = waiting.get(reply.id);
    const { table, trouble } = store.get();
    if (!asked || reply.error !== "unavailable" || !shouldResend(asked.command, table?.game ?? null)) {
      return settle(reply);
    }
    asked.isKept = true;
    if (trouble) return;
    // No word of the end will come, so try a few times and then show the refusal.
    asked.retries = (asked.retries ?? 0) + 1;
    if (asked.retries > MOST_RETRIES) settle(reply);
    else setTimeout(sendKept, RETRY_MS);
  }

  function sendKept() {
    if (store.get().connection !== "online") return;
    for (const asked of waiting.values()) {
      if (asked.isKept) socket.send(asked.command);
      asked.isKept = false;
    }
  }

  /** @param {ServerMessage} message */
  function onMessage(message) {
    if (message.type === "reply") return keepOrSettle(message);
    if (message.type === "trouble" && !message.message) sendKept();
    // A call is missing, and only a new state can say what else is.
    if (message.type === "call" && message.count > (store.get().table?.called.length ?? 0) + 1) return socket.renew();
    const returning = message.type === "state" && store.get().connection !== "online";
    if (!returning) {
      store.dispatch(message);
      if (store.get().failure) socket.stop();
      return;
    }
    for (const asked of waiting.values()) asked.isKept = false;
    // Taken first, since a listener may send commands of its own on seeing the state.
    const unanswered = [...waiting.values()].map(({ command }) => command);
    store.dispatch(message);
    for (const command of unanswered) {
      if (shouldResend(command, message.game)) socket.send(command);
      else giveUp(command, gettext("That game finished while you were offline."));
    }
  }

  function onDrop() {
    store.dispatch({ type: "offline" });
    for (const { command } of waiting.values()) holdOrGiveUp(command);
  }

  const socket = openSocket(path, { onMessage, onDrop });

  return (request) =>
    new Promise((resolve) => {
      const { table, connection } = store.get();
      const command = { ...request, id: ++lastId, game: table?.game ?? undefined };
      waiting.set(command.id, { command, resolve });
      store.dispatch({ type: "sent", command });
      if (connection === "online") socket.send(command);
      else holdOrGiveUp(command);
    });
}
