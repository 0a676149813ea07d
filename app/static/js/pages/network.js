import { byId } from "../base/dom.js";
import { setUpChessboard } from "../networks/chessboard.js";
import { setUpDiagram } from "../networks/diagram.js";
import { setUpPatterns } from "../networks/patterns.js";
import { setUpWeights } from "../networks/weights.js";
import { setUpShare } from "../share/dialog.js";
import { setUpWorkbench } from "./workbench.js";

const { model, send, mechanism, chart } = setUpWorkbench("network", {
  type: "open",
  example: "three-neurons",
});
setUpWeights(model, send);
const editors = [setUpDiagram(model, send), setUpPatterns(model, send), setUpChessboard(model, send)];
const problem = () => editors.find(({ visible }) => visible);
setUpShare(model, send, { problem, mechanism, chart: () => chart.surface });

for (const button of byId("examples").querySelectorAll("button")) {
  button.onclick = () => send({ type: "example", name: button.value });
}

model.watch(["map"], () => {
  for (const editor of document.querySelectorAll(".editor")) {
    editor.toggleAttribute("hidden", editor.getAttribute("data-kind") !== model.now.map?.kind);
  }
});
