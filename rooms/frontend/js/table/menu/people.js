/** The list of people, from which the host renames, removes, gives a seat back and locks. */

import { rolesOf } from "../../language/phrases.js";
import { gettext } from "../../language/words.js";
import { offerTeams } from "../../party/teams.js";
import { isAway, isOwner, peopleOf } from "../../state/selectors.js";
import { byId, keyedList, make, setText } from "../../ui/dom.js";
import { nameForm } from "../../ui/name-form.js";
import { closeSheet, confirmed, openSheet } from "../../ui/sheet.js";
import { offerLink } from "./own-seat.js";

/** @import {Page, Seat, Table} from "../../state/types.js" */
/** @typedef {{table: Table, person: Seat}} Row */

/**
 * @param {Page} page
 * @returns {(row: Row) => void} Opens the host's sheet for one person.
 */
function personSheet(page) {
  const { store, send } = page;
  let [seat, name] = [0, ""];
  const close = () => closeSheet("person");
  const fill = nameForm("rename", (typed) => send({ type: "rename", seat, name: typed }), close);

  byId("give-back").addEventListener("click", () => {
    close();
    offerLink(page, seat, gettext("A link for %(name)s", { name }));
  });
  byId("remove").addEventListener("click", async () => {
    const agreed = await confirmed({
      title: gettext("Remove %(name)s?", { name }),
      text: store.get().table?.party
        ? gettext("They lose their seat, their pass and their points in this party.")
        : gettext("They lose their seat. In a game, the computer plays their ticket."),
      yes: gettext("Remove"),
      no: gettext("Cancel"),
    });
    if (!agreed) return;
    close();
    send({ type: "remove", seat });
  });
  const assist = byId("assist");
  assist.addEventListener("click", async () => {
    const reply = await send({ type: "assist", seat, on: assist.getAttribute("aria-checked") !== "true" });
    if (!reply.ok) close();
  });
  store.onTable((table) => {
    const person = peopleOf(table).find((one) => one.seat === seat);
    if (person) assist.setAttribute("aria-checked", String(person.auto_claim));
    else close();
  });

  return ({ table, person }) => {
    ({ seat, name } = person);
    setText(byId("person-title"), name);
    fill(name);
    offerTeams(send, byId("person-team"), table, person);
    assist.setAttribute("aria-checked", String(person.auto_claim));
    byId("give-back").hidden = table.yours.includes(seat);
    byId("remove").hidden = seat === table.owner;
    openSheet("person");
  };
}

/** @param {Page} page */
export function mountPeople(page) {
  const { store, send } = page;
  const change = personSheet(page);
  const show = keyedList(
    byId("people-list"),
    (/** @type {Row} */ { person }) => person.seat,
    () => {
      const [name, note] = [make("b", ""), make("small", "")];
      const button = make("button", "button quiet small", gettext("Change"));
      const element = make("li", "seat", make("span", "seat-words", name, note), button);
      return {
        element,
        update(row) {
          const { table, person } = row;
          element.classList.toggle("away", isAway(table, person));
          setText(name, person.name);
          setText(note, rolesOf(table, person).join(" · ") || gettext("Connected"));
          button.hidden = !isOwner(table);
          button.setAttribute("aria-label", gettext("Change %(name)s", { name: person.name }));
          button.onclick = () => change(row);
        },
      };
    },
  );

  byId("lock").addEventListener("click", () => send({ type: "lock", locked: !store.get().table?.locked }));
  store.onTable((table, { type }) => {
    if (type !== "state" && type !== "presence") return;
    show(peopleOf(table).map((person) => ({ table, person })));
    byId("lock").setAttribute("aria-checked", String(table.locked));
  });
}
