import { setUpMapPanel } from "../map/panel.js";
import { setUpShare } from "../share/dialog.js";
import { setUpBestLength } from "../views/score.js";
import { setUpWorkbench } from "./workbench.js";

const { model, send, mechanism, chart } = setUpWorkbench("explore", { type: "open" });
const map = setUpMapPanel(model, send);
setUpBestLength(model);
setUpShare(model, send, { problem: () => map.surface, mechanism, chart: () => chart.surface });
