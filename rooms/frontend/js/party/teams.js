/** Choosing a seat's team from a list. */

import { gettext } from "../language/words.js";

/** @import {Page, Seat, Table} from "../state/types.js" */

/**
 * @param {Page["send"]} send
 * @param {HTMLElement} element A `<select>`, whose parent is hidden where there are no teams.
 * @param {Table} table
 * @param {Seat | undefined} seat
 */
export function offerTeams(send, element, { party }, seat) {
  const [select, teams] = [/** @type {HTMLSelectElement} */ (element), party?.teams ?? []];
  select.parentElement?.toggleAttribute("hidden", teams.length === 0 || !seat?.playing);
  // Left alone unless the teams have changed, since a phone's picker may be open.
  if ([...select.options].map(({ value }) => value).join() !== ["", ...teams].join() || !select.length) {
    select.textContent = "";
    select.append(new Option(gettext("No team"), ""), ...teams.map((team) => new Option(team, team)));
  }
  select.value = seat?.team ?? "";
  select.onchange = async () => {
    if (!(await send({ type: "team", seat: seat?.seat, team: select.value })).ok) select.value = seat?.team ?? "";
  };
}
