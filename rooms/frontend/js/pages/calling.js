/** The host's page at a caller-only table. */

import { mountChecker } from "../caller/checker.js";
import { mountControls } from "../caller/controls.js";
import { startPage } from "../net/page.js";
import { mountConnection } from "../table/connection.js";
import { mountBoard } from "../table/game/board.js";
import { mountToken } from "../table/game/token.js";
import { mountPace } from "../table/menu/pace.js";
import { mountVisit } from "../table/visit.js";
import { mountAwake } from "../ui/awake.js";
import { byId } from "../ui/dom.js";
import { mountSheets } from "../ui/sheet.js";
import { mountVoice } from "../voice/cues.js";
import "./site.js";

startPage(byId("table-page"), [
  mountSheets,
  mountConnection,
  mountControls,
  mountToken,
  mountBoard,
  mountPace,
  mountChecker,
  mountAwake,
  mountVisit,
  (page) => mountVoice(page, () => true),
]);
