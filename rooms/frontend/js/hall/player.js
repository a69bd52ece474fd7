/** What a host or co-host can do about one player. */

import { gettext } from "../language/words.js";
import { offerTeams } from "../party/teams.js";
import { isOwner } from "../state/selectors.js";
import { offerLink } from "../table/menu/own-seat.js";
import { byId, setText } from "../ui/dom.js";
import { nameForm } from "../ui/name-form.js";
import { closeSheet, confirmed, openSheet } from "../ui/sheet.js";
import { isOn } from "./running.js";
import { word } from "./words.js";

/** @import {Page, Seat, Table} from "../state/types.js" */
/** @typedef {Seat & {connected: boolean, cohost: boolean}} Player */

/**
 * @param {Page} page
 * @returns {(table: Table, player: Player) => void} Opens the sheet.
 */
export function createPlayerSheet(page) {
  const { send } = page;
  let [seat, name, warning] = [0, "", ""];
  const close = () => closeSheet("player");
  const fill = nameForm("player-rename", (typed) => send({ type: "rename", seat, name: typed }), close);

  for (const type of ["cohost", "assist"]) {
    const toggle = byId(`player-${type}`);
    toggle.addEventListener("click", async () => {
      const [asked, on] = [seat, !isOn(toggle)];
      const reply = await send({ type, seat, on });
      if (asked !== seat) return;
      if (reply.ok) toggle.setAttribute("aria-checked", String(on));
      else close();
    });
  }
  byId("player-give-back").addEventListener("click", () => {
    close();
    offerLink(page, seat, gettext("A link for %(name)s", { name }));
  });
  byId("player-remove").addEventListener("click", async () => {
    const title = gettext("Remove %(name)s?", { name });
    if (!(await confirmed({ title, text: warning, yes: gettext("Remove"), no: gettext("Cancel") }))) return;
    close();
    send({ type: "remove", seat });
  });

  return (table, player) => {
    ({ seat, name } = player);
    warning =
      table.hall || player.serial
        ? word("remove")
        : gettext("They lose their seat. In a game, the computer plays their ticket.");
    setText(byId("player-title"), name);
    if (table.party) warning = gettext("They lose their seat, their pass and their points in this party.");
    fill(name);
    offerTeams(send, byId("player-team"), table, player);
    byId("player-cohost").setAttribute("aria-checked", String(player.cohost));
    byId("player-assist").setAttribute("aria-checked", String(player.auto_claim));
    const isGuestOnPhone = !player.serial && !table.yours.includes(seat);
    byId("player-cohost-part").hidden = byId("player-give-back").hidden = !isOwner(table) || !isGuestOnPhone;
    byId("player-assist-part").hidden = !isOwner(table) || !player.playing;
    byId("player-remove").hidden = seat === table.owner;
    openSheet("player");
  };
}
