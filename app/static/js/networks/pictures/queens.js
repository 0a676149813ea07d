/** @import { Pair, Queens } from "../../types.js" */
/** @import { Shown } from "./types.js" */
import { dot, segment, stroke } from "../../base/surface.js";
import { colour, font } from "../../base/theme.js";
import { Squares } from "../squares.js";
import { share } from "./pressure.js";

/** The first and last square of each rule, in the order of solvers/problems/binary/queens.py. @param {number} size */
function lines(size) {
  const last = size - 1;
  const [straight, slanting] = [size, 2 * size - 1].map((count) => [...Array(count).keys()]);
  /** @param {number} line @param {(row: number) => number} column */
  const diagonal = (line, column) =>
    [Math.max(0, line - last), Math.min(line, last)].map((row) => row * size + column(row));
  return [
    ...straight.map((row) => [row * size, row * size + last]),
    ...straight.map((column) => [column, last * size + column]),
    ...slanting.map((line) => diagonal(line, (row) => line - row)),
    ...slanting.map((line) => diagonal(line, (row) => row - line + last)),
  ];
}

/** Each line has a band for its learned weight. It is struck through if crowded, and dashed if it lacks a queen. */
export class QueensDrawing {
  /** @param {number} width @param {number} height @param {Queens} problem @param {Shown | null} shown */
  constructor(width, height, { size }, shown) {
    this.grid = new Squares({ width, height }, size);
    this.shown = shown;
  }

  /** @param {CanvasRenderingContext2D} pen */
  paint(pen) {
    const { grid, shown } = this;
    const { side, cell } = grid;
    grid.fill(pen, (at) => colour((at + Math.floor(at / side) * (side + 1)) % 2 ? "rule" : "well"), 0);
    if (!shown) return;
    const traces = lines(side).map(
      ([from, to]) =>
        () =>
          segment(pen, grid.centre(from), grid.centre(to)),
    );
    traces.forEach((trace, rule) => {
      const alpha = share(shown.lifts[rule]);
      if (alpha > 0.01) stroke(pen, { colour: colour("pressure"), width: 0.5 * cell, alpha }, trace);
    });
    traces.forEach((trace, rule) => {
      const dash = shown.excesses[rule] < 0 ? [6, 8] : [];
      if (shown.excesses[rule])
        stroke(pen, { colour: colour("invalid"), width: Math.min(3, cell / 3), dash }, trace);
    });
    for (let square = 0; square < side ** 2; square++) {
      if (!shown.on[square]) continue;
      dot(pen, grid.centre(square), 0.42 * cell, colour("state"));
      Object.assign(pen, { font: font(0.62 * cell), textAlign: "center", fillStyle: colour("panel") });
      if (cell > 16) pen.fillText("♛", ...grid.centre(square));
    }
  }

  /** @param {Pair} pixel */
  neuronAt(pixel) {
    return this.grid.at(pixel);
  }

  /** @param {number} neuron */
  placeOf(neuron) {
    return [...this.grid.centre(neuron), this.grid.cell / 2];
  }
}
