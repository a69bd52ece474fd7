/** Pass and play: more names on this phone, and a game that waits while nobody can see it. */

import { isOnePhone } from "../state/selectors.js";
import { nameForm } from "../ui/name-form.js";

/** @import {Page} from "../state/types.js" */

/** @param {Page} page */
export function mountPassing({ store, send }) {
  const fill = nameForm("add", (name) => send({ type: "add", name }), () => fill(""));

  document.addEventListener("visibilitychange", () => {
    const { table, connection } = store.get();
    if (!document.hidden || connection !== "online" || table?.phase !== "playing") return;
    if (isOnePhone(table)) send({ type: "pause", seen: table.called.length });
  });
}
