/** Naming winners, of whom a hall tells the screen only the first few. */

import { namesOf, peopleAmong } from "../language/phrases.js";
import { gettext, ngettext } from "../language/words.js";

/** @import {Prize, Table} from "../state/types.js" */

/**
 * @param {{name: string}[]} known
 * @param {number} total
 */
export function crowdOf(known, total) {
  if (total === known.length && total <= 2) return namesOf(known);
  const [first, second, third] = known.map(({ name }) => name);
  if (total === 3 && third) return gettext("%(first)s, %(second)s and %(third)s", { first, second, third });
  const names = second ? `${first}, ${second}` : first;
  const others = total - (second ? 2 : 1);
  return ngettext("%(names)s and %(count)s other", "%(names)s and %(count)s others", others, { names });
}

/**
 * @param {Table} table
 * @param {Prize} prize
 */
export function holdersOf({ rules }, { holders, tickets_count: count }) {
  const people = peopleAmong(holders);
  const unnamed = count - holders.length;
  if (unnamed === 0 || rules.tickets === 1) return crowdOf(people, people.length + unnamed);
  // With several tickets each, the number of people cannot be told from the number of tickets.
  const names = people.slice(0, 2).map(({ name }) => name).join(", ");
  return gettext("%(count)s tickets: %(names)s…", { names, count });
}
