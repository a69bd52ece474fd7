/** A hall's claims as they come, newest first. */

import { namesOf } from "../language/phrases.js";
import { byId, make } from "../ui/dom.js";
import { word } from "./words.js";

/** @import {Part} from "./console.js" */

const KEPT = 100;

/** @returns {Part} */
export function createClaims() {
  const list = byId("claims");
  /** @type {string | null} */
  let game = null;

  return (table, message) => {
    if (table.game !== game) list.textContent = "";
    game = table.game;
    for (const claim of message?.type === "claims" ? message.claims : []) {
      const prize = table.prizes.find(({ key }) => key === claim.prize)?.name ?? "";
      const what = make("small", "", word("claim", { prize, call: claim.count }));
      const who = make("span", "seat-words", make("b", "", namesOf([claim])), what);
      list.prepend(make("li", "seat", who, make("span", `verdict ${claim.result}`, word(claim.result))));
      list.children[KEPT]?.remove();
    }
    list.hidden = list.children.length === 0;
    byId("claims-none").hidden = !list.hidden;
    byId("console-claims").hidden = !table.hall;
  };
}
