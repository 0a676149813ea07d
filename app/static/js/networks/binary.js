/** @import { Send } from "../types.js" */
/** @import { Model } from "../live/model.js" */
import { boot } from "../base/boot.js";
import { find } from "../base/dom.js";
import { showNumber } from "../base/numbers.js";
import { offers } from "../base/offered.js";
import { Pointing } from "../base/pointing.js";
import { setUpGraphEditor } from "./graph-editor.js";
import { ProblemPicture } from "./pictures/picture.js";
import { neuronsOf, problemOf } from "./problem.js";
import { setUpSudokuEditor } from "./sudoku-editor.js";

/** The picture and the editor of each binary problem. Returns their canvases. @param {Model} model @param {Send} send */
export function setUpBinaryProblems(model, send) {
  const [sudoku, graph, queens, general] = ["sudoku", "graph", "chessboard", "tiles"].map((id) => {
    const picture = new ProblemPicture(find(`#${id}`, HTMLCanvasElement));
    if (!boot.followed) pointAtNeurons(picture, send);
    return picture;
  });
  setUpSudokuEditor(sudoku, model, send);
  setUpGraphEditor(graph, model, send);
  flipOnClick(queens, "queens", model, send);
  flipOnClick(general, "binary", model, send);

  const size = find("#board-size", HTMLInputElement);
  size.onchange = () => send({ type: "problem", problem: { kind: "queens", size: size.valueAsNumber } });
  model.watch(["map"], () => showNumber(size, problemOf(model, "queens")?.size ?? 8));
  return [sudoku, graph, queens, general].map(({ surface }) => surface);
}

/** A finger cannot hover, so its touch points. @param {ProblemPicture} picture @param {Send} send */
function pointAtNeurons(picture, send) {
  const { canvas } = picture.surface;
  const pointing = new Pointing(send);
  canvas.addEventListener("pointermove", (event) => pointing.moveTo(picture.neuronUnder(event)));
  canvas.addEventListener("pointerdown", (event) => pointing.moveTo(picture.neuronUnder(event)));
  canvas.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && pointing.moveTo(null));
}

/** @param {ProblemPicture} picture @param {string} kind @param {Model} model @param {Send} send */
function flipOnClick(picture, kind, model, send) {
  model.watch(["map", "frame"], () => {
    const { map, frame } = model.now;
    if (map?.kind === kind) picture.show(map, frame?.layers ?? [], frame?.focus);
  });
  picture.surface.canvas.onclick = (event) => {
    const [at, neurons] = [picture.neuronUnder(event), neuronsOf(model)];
    if (!at || !neurons || !offers("neurons")) return;
    const values = [...at, Number(!neurons.values[at[0] * neurons.shape[1] + at[1]])];
    send({ type: "act", action: { name: neurons.click, values } });
  };
}
