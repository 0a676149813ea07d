import { byId } from "../base/dom.js";
import { setUpChessboard } from "../networks/chessboard.js";
import { setUpDiagram } from "../networks/diagram.js";
import { setUpPatterns } from "../networks/patterns.js";
import { setUpWeights } from "../networks/weights.js";
import { setUpWorkbench } from "./workbench.js";

const { model, send } = setUpWorkbench({ type: "open", example: "three-neurons" });
setUpWeights(model, send);
setUpDiagram(model, send);
setUpPatterns(model, send);
setUpChessboard(model, send);

for (const button of byId("examples").querySelectorAll("button")) {
  button.onclick = () => send({ type: "example", name: button.value });
}

model.watch(["map"], () => {
  for (const editor of document.querySelectorAll(".editor")) {
    editor.toggleAttribute("hidden", editor.getAttribute("data-kind") !== model.now.map?.kind);
  }
});
