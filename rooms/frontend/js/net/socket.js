/** One WebSocket that mends itself. Phones lose sockets silently, so silence counts as a close. */

import { isForNow } from "./resend.js";

/** @import {ServerMessage} from "../state/types.js" */

const QUIET_MS = 10000;
const ANSWER_MS = 4000;
const CONNECT_MS = 10000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 3000;
/** A server that has turned a socket away needs a rest more than a quick return. */
const REFUSED_REST_MS = 6000;

/**
 * The jitter keeps a whole room from coming back in the same instant.
 * @param {number} failures Attempts that have failed in a row.
 * @param {number} chance From 0 to 1.
 */
export function retryDelayMs(failures, chance) {
  return Math.min(FIRST_RETRY_MS * 2 ** failures, LONGEST_RETRY_MS) * (0.5 + chance / 2);
}

/**
 * @param {string} path
 * @param {{onMessage: (message: ServerMessage) => void, onDrop: () => void}} handlers
 */
export function openSocket(path, { onMessage, onDrop }) {
  const url = location.origin.replace(/^http/, "ws") + path;
  /** @type {WebSocket | null} */
  let socket = null;
  let failures = 0;
  let restMs = 0;
  let stopped = false;
  let answerOwed = false;
  let timer = 0;

  /**
   * The socket waits for one thing at a time: to connect, for an answer, to probe or to retry.
   * @param {number} delayMs
   * @param {() => void} action
   */
  function after(delayMs, action) {
    clearTimeout(timer);
    timer = window.setTimeout(action, delayMs);
  }

  function connect() {
    socket = new WebSocket(url);
    socket.onmessage = (event) => receive(JSON.parse(event.data));
    socket.onclose = drop;
    after(CONNECT_MS, drop);
  }

  /** @param {ServerMessage | {type: "ping", n: number}} message */
  function receive(message) {
    answerOwed = false;
    after(QUIET_MS, probe);
    if (message.type === "state") failures = 0;
    if (message.type === "error" && isForNow(message.error)) restMs = REFUSED_REST_MS * (0.5 + Math.random());
    if (message.type === "ping") socket?.send(JSON.stringify({ type: "pong", n: message.n }));
    else onMessage(message);
  }

  function discard() {
    clearTimeout(timer);
    answerOwed = false;
    if (!socket) return;
    socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
  }

  function drop() {
    if (stopped) return;
    discard();
    after(restMs + retryDelayMs(failures++, Math.random()), connect);
    restMs = 0;
    onDrop();
  }

  /** @param {object} command */
  function send(command) {
    if (socket?.readyState !== WebSocket.OPEN) return;
    socket.send(JSON.stringify(command));
    if (!answerOwed) after(ANSWER_MS, drop);
    answerOwed = true;
  }

  function probe() {
    if (socket?.readyState === WebSocket.OPEN) send({ type: "probe", id: "probe" });
    else drop();
  }

  function wake() {
    if (stopped || document.hidden) return;
    if (!socket) connect();
    else if (socket.readyState !== WebSocket.CONNECTING) probe();
  }

  document.addEventListener("visibilitychange", wake);
  for (const event of ["pageshow", "online", "offline"]) window.addEventListener(event, wake);
  connect();

  return {
    send,
    /** Start again on a new socket, whose first message is the whole state. */
    renew: drop,
    stop() {
      stopped = true;
      discard();
    },
  };
}
