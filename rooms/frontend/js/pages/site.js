/** What every page does. A page that has a script of its own imports this one. */

import { mountHome, offerName, offerTable } from "../site/memory.js";
import { mountCopying } from "../ui/copy.js";
import { guardDoubleTaps } from "../ui/double-tap.js";
import { keepDrafts } from "../ui/drafts.js";
import { checkFileSizes } from "../ui/files.js";
import { showCountdowns, showLocalTimes } from "../ui/times.js";

guardDoubleTaps();
keepDrafts();
offerName();
mountHome();
mountCopying(document);
showLocalTimes(document);
setInterval(() => showCountdowns(document), 1000);
offerTable();
checkFileSizes();
