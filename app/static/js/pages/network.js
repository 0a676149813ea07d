import { boot } from "../base/boot.js";
import { setUpLandscape } from "../landscape/panel.js";
import { setUpBinaryProblems } from "../networks/binary.js";
import { setUpDiagram } from "../networks/diagram.js";
import { setUpOpening } from "../networks/opening.js";
import { setUpPatterns } from "../networks/patterns.js";
import { setUpWeights } from "../networks/weights.js";
import { setUpShare } from "../share/dialog.js";
import { setUpWorkbench } from "./workbench.js";

const { model, send, mechanism, chart } = setUpWorkbench("network", {
  type: "open",
  example: "three-neurons",
});
setUpOpening(model, send);
setUpWeights(model, send);
const editors = [setUpDiagram(model, send), setUpPatterns(model, send), ...setUpBinaryProblems(model, send)];
const problem = () => editors.find(({ visible }) => visible);
const landscape = setUpLandscape(model, boot.followed ? null : send);
setUpShare(model, send, { problem, landscape, mechanism, chart: () => chart.surface });
