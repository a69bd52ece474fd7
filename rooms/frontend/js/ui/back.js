/**
 * Back closes the open sheet or step, and nothing more.
 *
 * Each layer that opens has an entry in the history. One that is closed by a tap leaves its entry
 * for the next to use, since going back by script would race with whatever opens next.
 */

const depth = () => Number(history.state?.layers ?? 0);

/**
 * @param {() => number} countOpen
 * @param {() => void} closeTop
 * @returns {() => void} Call it when a layer has opened.
 */
export function closeOnBack(countOpen, closeTop) {
  let [known, address] = [depth(), location.href];

  window.addEventListener("popstate", () => {
    const isBack = depth() < known && location.href === address;
    [known, address] = [depth(), location.href];
    if (!isBack) return;
    if (countOpen()) closeTop();
    else history.back(); // A spare entry, so this Back was meant for the page.
  });

  return () => {
    while (depth() < countOpen()) history.pushState({ layers: depth() + 1 }, "");
    [known, address] = [depth(), location.href];
  };
}
