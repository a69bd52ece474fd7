/** The big token, the calls before it and the count. */

import { digits } from "../../language/digits.js";
import { gettext } from "../../language/words.js";
import { LAST_NUMBER, newestCall } from "../../state/selectors.js";
import { byId, replay, setText } from "../../ui/dom.js";

/** @import {Page} from "../../state/types.js" */

/** @param {Page} page */
export function mountToken({ store }) {
  const token = byId("token");
  const earlier = [...byId("last-calls").children];

  store.onTable((table, message) => {
    const { called } = table;
    const newest = newestCall(table);
    setText(token, newest ? digits(newest) : gettext("Eyes down!"));
    token.classList.toggle("waiting", !newest);
    if (message.type === "call") replay(token, "drawn");
    byId("paused").hidden = table.phase !== "paused";

    earlier.forEach((slot, index) => {
      const number = called[called.length - 2 - index];
      setText(slot, number ? digits(number) : "");
    });
    const counts = { count: digits(called.length), total: digits(LAST_NUMBER) };
    setText(byId("count"), gettext("%(count)s of %(total)s", counts));
    byId("progress").style.width = `${(100 * called.length) / LAST_NUMBER}%`;
  });
}
