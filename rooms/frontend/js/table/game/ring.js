/** The ring round the token, which runs down to the next call. It is a guide: the server decides. */

import { animate, byId } from "../../ui/dom.js";

/** @import {Page} from "../../state/types.js" */

/** @param {Page} page */
export function mountRing({ store }) {
  const ring = byId("ring");
  /** @type {Animation | undefined} */
  let run;

  /**
   * @param {number | null} leftS
   * @param {number | null} paceS
   */
  function runDown(leftS, paceS) {
    run?.cancel();
    if (!leftS || !paceS) return;
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    run = animate(
      ring,
      { strokeDashoffset: [`${100 * Math.max(0, 1 - leftS / paceS)}px`, "100px"] },
      { duration: leftS * 1000, fill: "forwards", easing: calm ? "steps(4)" : "linear" },
    );
  }

  store.onTable(({ phase, pace_s: paceS }, message, { connection }) => {
    if (connection !== "online" || phase !== "playing") runDown(null, paceS);
    else if (message.type === "call") runDown(paceS, paceS);
    else if (message.type === "state" || message.type === "held") runDown(message.next_in_s, paceS);
  });
}
