import { boot } from "../base/boot.js";
import { setUpLandscape } from "../landscape/panel.js";
import { setUpMapPanel } from "../map/panel.js";
import { coordinatesOf } from "../share/coordinates.js";
import { setUpShare } from "../share/dialog.js";
import { setUpBestLength } from "../views/score.js";
import { setUpWorkbench } from "./workbench.js";

const { model, send, mechanism, chart } = setUpWorkbench("explore", { type: "open" });
const map = setUpMapPanel(model, send);
const landscape = setUpLandscape(model, boot.followed ? null : send);
setUpBestLength(model);
map.surface.coordinates = (/** @type {number[] | undefined} */ box) => coordinatesOf(map, box);
setUpShare(model, send, { problem: () => map.surface, landscape, mechanism, chart: () => chart.surface });
