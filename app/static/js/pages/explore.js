import { setUpMapPanel } from "../map/panel.js";
import { setUpBestLength } from "../views/score.js";
import { setUpWorkbench } from "./workbench.js";

const { model, send } = setUpWorkbench({ type: "open" });
setUpMapPanel(model, send);
setUpBestLength(model);
