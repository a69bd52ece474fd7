/** Makes rows of buttons one Tab stop, within which the arrow keys move. */

/** @param {HTMLElement[][]} rows All of one length. */
export function rove(rows) {
  const buttons = rows.flat();
  const width = rows[0].length;
  // In a single row, up and down move along it.
  const down = rows.length > 1 ? width : 1;

  buttons.forEach((button, index) => {
    const start = index - (index % width);
    /** @type {Record<string, number>} */
    const targets = {
      ArrowLeft: index - 1,
      ArrowRight: index + 1,
      ArrowUp: index - down,
      ArrowDown: index + down,
      Home: start,
      End: start + width - 1,
    };
    button.tabIndex = index ? -1 : 0;
    button.addEventListener("focus", () => {
      for (const other of buttons) other.tabIndex = other === button ? 0 : -1;
    });
    button.addEventListener("keydown", (event) => {
      if (!(event.key in targets) || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      buttons[targets[event.key]]?.focus();
    });
  });
}
