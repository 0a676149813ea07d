/** @import { Send } from "../types.js" */
/** @import { Model } from "../live/model.js" */
import { find } from "../base/dom.js";
import { showNumber } from "../base/numbers.js";
import { offers } from "../base/offered.js";
import { Surface, dot, segment, stroke } from "../base/surface.js";
import { colour, font } from "../base/theme.js";
import { neuronsOf, problemOf } from "./problem.js";
import { Squares } from "./squares.js";

/** The neurons read as queens, with a line between any two that attack. @param {Model} model @param {Send} send */
export function setUpChessboard(model, send) {
  const size = find("#board-size", HTMLInputElement);
  size.onchange = () => send({ type: "problem", problem: { kind: "queens", size: size.valueAsNumber } });
  const surface = new Surface(find("#chessboard", HTMLCanvasElement), paint);
  model.watch(["map"], () => showNumber(size, problemOf(model, "queens")?.size ?? 8));
  model.watch(["frame"], () => surface.paint());

  surface.canvas.onclick = (event) => {
    const neurons = neuronsOf(model);
    if (!neurons || !offers("neurons")) return;
    const [side] = neurons.shape;
    const square = new Squares(surface, side).at(surface.locate(event));
    const values = [Math.floor(square / side), square % side, Number(!neurons.values[square])];
    if (square >= 0) send({ type: "act", action: { name: neurons.click, values } });
  };

  return surface;

  /** @param {CanvasRenderingContext2D} pen */
  function paint(pen) {
    const neurons = neuronsOf(model);
    if (!neurons || !problemOf(model, "queens")) return;
    const [side] = neurons.shape;
    const grid = new Squares(surface, side);
    grid.fill(
      pen,
      (square) => colour((square + Math.floor(square / side) * (side + 1)) % 2 ? "rule" : "well"),
      0,
    );
    const queens = Array.from(neurons.values).flatMap((on, square) => (on ? [square] : []));
    stroke(pen, { colour: colour("invalid"), width: 3 }, () => {
      for (const a of queens) {
        for (const b of queens) if (a < b && attack(a, b, side)) segment(pen, grid.centre(a), grid.centre(b));
      }
    });
    for (const square of queens) {
      dot(pen, grid.centre(square), 0.42 * grid.cell, colour("state"));
      Object.assign(pen, { font: font(0.62 * grid.cell), textAlign: "center", fillStyle: colour("panel") });
      if (grid.cell > 16) pen.fillText("♛", ...grid.centre(square));
    }
  }
}

/** @param {number} a @param {number} b @param {number} side */
function attack(a, b, side) {
  const [down, across] = [Math.floor(a / side) - Math.floor(b / side), (a % side) - (b % side)].map(Math.abs);
  return !down || !across || down === across;
}
