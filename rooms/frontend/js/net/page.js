/** Gives a page its store and its socket, and starts its views. */

import { onPreference } from "../state/preferences.js";
import { createStore } from "../state/store.js";
import { connect } from "./client.js";

/** @import {Page} from "../state/types.js" */

/**
 * @param {HTMLElement} root Names the socket's path and the table's link.
 * @param {((page: Page) => void)[]} views They hear of each message in this order.
 * @param {typeof connect} [join] What answers the page's requests, if not the table's socket.
 */
export function startPage(root, views, join = connect) {
  const { socketPath = "", link = "" } = root.dataset;
  const store = createStore();
  const page = { store, link, send: join(store, socketPath) };
  onPreference((name) => store.dispatch({ type: "preference", name }));
  for (const mount of views) mount(page);
}
