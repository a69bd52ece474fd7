/**
 * Tells a browser that is too old for the game so, in place of anything marked `data-needs-floor`.
 * It is written for the oldest browsers, so it is a script of its own.
 */

function meetsFloor() {
  try {
    new RegExp("\\p{L}", "u");
  } catch (error) {
    return false;
  }
  var hasModules = "noModule" in document.createElement("script");
  return hasModules && "flat" in [] && "toggleAttribute" in document.body && "WebSocket" in window && "fetch" in window;
}

if (!meetsFloor()) {
  var parts = document.querySelectorAll("[data-needs-floor], [data-below-floor]");
  for (var at = 0; at < parts.length; at++) {
    if (parts[at].hasAttribute("data-below-floor")) parts[at].removeAttribute("hidden");
    else parts[at].setAttribute("hidden", "");
  }
}
