/** The Print button of the winners' sheet. */

import { byId } from "../ui/dom.js";
import "./site.js";

const button = byId("print-winners");
button.hidden = false;
button.addEventListener("click", () => window.print());
