/** "Check a ticket" in a sheet over the game: the site's own form, with the calls filled in. */

import { gettext } from "../language/words.js";
import { fetchPage } from "../net/fragments.js";
import { byId, setText } from "../ui/dom.js";
import { openSheet } from "../ui/sheet.js";

/** @import {Page} from "../state/types.js" */

/** A room plays for one prize, on one kind of ticket, through many shouts. */
const REMEMBERED = ["prize", "columns"];

/** @param {Page} page */
export function mountChecker({ store, send }) {
  const body = byId("checker-body");
  let latest = 0;

  function typed() {
    const form = body.querySelector("form");
    return form ? [...new FormData(form)].map(([name, value]) => [name, String(value)]) : [];
  }

  /** @param {string[][]} fields */
  async function load(fields) {
    const asked = ++latest;
    const fetched = await fetchPage(`${body.dataset.path}?${new URLSearchParams(fields)}`);
    if (asked !== latest) return;
    const parts = fetched?.page.querySelectorAll("#verdict, .check > form") ?? [];
    const problem = parts.length ? "" : gettext("You are offline. Try that again once you are back.");
    setText(byId("checker-problem"), problem);
    if (problem) return;
    body.textContent = "";
    body.append(...parts);
    const first = body.querySelector("#verdict, [autofocus]") ?? body.querySelector("[name=ticket]");
    if (!(first instanceof HTMLElement)) return;
    if (first.id === "verdict") first.tabIndex = -1;
    first.focus();
  }

  body.addEventListener("submit", (event) => {
    event.preventDefault();
    load(typed());
  });
  byId("calling-check").addEventListener("click", async () => {
    const { table } = store.get();
    const kept = typed().filter(([name]) => REMEMBERED.includes(name));
    body.textContent = "";
    openSheet("checker");
    if (table?.phase === "playing" && table.pace_s !== null) await send({ type: "pause" });
    load([...kept, ["called", store.get().table?.called.join(" ") ?? ""]]);
  });
}
