/** The players, a page at a time. The server searches, since a hall's state names only a few. */

import { gettext } from "../language/words.js";
import { isOwner } from "../state/selectors.js";
import { byId, keyedList, make, setAttribute, setText } from "../ui/dom.js";
import { confirmed } from "../ui/sheet.js";
import { createPlayerSheet } from "./player.js";
import { isOn } from "./running.js";
import { word } from "./words.js";

/** @import {Page, Reply, Table} from "../state/types.js" */
/** @import {Part} from "./console.js" */
/** @import {Player} from "./player.js" */
/** @typedef {{pass: string, name: string, team: string | null}} Guest */
/** @typedef {{total: number, seats?: Player[], guests?: Guest[]}} Found */

const PAGE = 50;

/**
 * @param {Table} table
 * @param {Player} player
 */
function notesOf(table, player) {
  const presence = player.connected ? gettext("Connected") : gettext("Away");
  return [
    player.seat === table.owner && gettext("Host"),
    player.team,
    player.cohost && word("cohost"),
    !player.playing && word("not_playing"),
    player.auto_claim && gettext("Auto claim"),
    player.serial ? word("paper", { number: player.serial }) : presence,
  ].filter(Boolean);
}

/** @param {(table: Table, player: Player) => void} change */
function playerList(change) {
  return keyedList(
    byId("roster"),
    (/** @type {{table: Table, player: Player}} */ { player }) => player.seat,
    () => {
      const [name, note] = [make("b", ""), make("small", "")];
      const button = make("button", "button quiet small", gettext("Change"));
      return {
        element: make("li", "seat", make("span", "seat-words", name, note), button),
        update({ table, player }) {
          setText(name, player.name);
          setText(note, notesOf(table, player).join(" · "));
          button.hidden = !isOwner(table) && (player.cohost || player.seat === table.owner);
          setAttribute(button, "aria-label", gettext("Change %(name)s", { name: player.name }));
          button.onclick = () => change(table, player);
        },
      };
    },
  );
}

/** @param {Page["send"]} send */
function guestList(send) {
  return keyedList(
    byId("roster"),
    (/** @type {Guest} */ guest) => guest.pass,
    ({ name, team, pass }) => {
      const button = make("button", "button quiet small", gettext("Remove"));
      const title = gettext("Remove %(name)s?", { name });
      button.setAttribute("aria-label", title);
      button.addEventListener("click", async () => {
        const question = { title, text: word("uninvite"), yes: gettext("Remove"), no: gettext("Cancel") };
        if (await confirmed(question)) send({ type: "uninvite", pass });
      });
      const words = make("span", "seat-words", make("b", "", name), make("small", "", [team, pass].filter(Boolean).join(" · ")));
      return { element: make("li", "seat", words, button) };
    },
  );
}

/**
 * @param {Page} page
 * @returns {Part}
 */
export function createRoster(page) {
  const { store, send } = page;
  const search = /** @type {HTMLInputElement} */ (byId("roster-search"));
  const [back, on] = [byId("roster-back"), byId("roster-on")];
  const show = playerList(createPlayerSheet(page));
  const [awaited, showGuests] = [byId("roster-awaited"), guestList(send)];
  let [skip, total, here] = [0, 0, store.get().table?.here ?? 0];
  let [asking, stale] = [false, false];

  /** One question at a time, so that fast typing and a rush of arrivals cannot pile them up. */
  async function refresh() {
    stale = true;
    if (asking) return;
    asking = true;
    while (stale) {
      stale = false;
      const reply = await send({ type: "roster", query: search.value, skip, awaited: isOn(awaited) });
      if (reply.ok && !stale) take(/** @type {Reply & Found} */ (reply));
    }
    asking = false;
  }

  /** @param {Found} found */
  function take(found) {
    const { table } = store.get();
    if (!table) return;
    total = found.total;
    if (skip && skip >= total) return turn(-PAGE);
    const { seats = [], guests = [] } = found;
    show(seats.map((player) => ({ table, player })));
    showGuests(guests);
    const range = { first: skip + 1, last: skip + seats.length + guests.length, total };
    setText(byId("roster-page"), total ? word("page", range) : word("nobody"));
    back.hidden = on.hidden = total <= PAGE;
    setAttribute(back, "aria-disabled", String(skip === 0));
    setAttribute(on, "aria-disabled", String(skip + PAGE >= total));
  }

  /** @param {number} by */
  function turn(by) {
    skip += by;
    byId("roster").scrollTop = 0;
    refresh();
  }

  search.addEventListener("input", () => turn(-skip));
  awaited.addEventListener("click", () => {
    awaited.setAttribute("aria-checked", String(!isOn(awaited)));
    turn(-skip);
  });
  back.addEventListener("click", () => skip > 0 && turn(-PAGE));
  on.addEventListener("click", () => skip + PAGE < total && turn(PAGE));

  return (table, message) => {
    if (message?.type === "state" || message?.type === "crowd") here = message.here;
    if (message?.type === "presence") here = message.connected.length;
    const counts = { total: table.players, seats: table.capacity, here, paper: table.handed_out };
    setText(byId("roster-counts"), word("counts", counts));
    awaited.hidden = table.invited === 0 && !isOn(awaited);
    setText(awaited, word("awaited", { number: table.awaited, total: table.invited }));
    if (!message || ["state", "crowd", "presence", "preference"].includes(message.type)) refresh();
  };
}
