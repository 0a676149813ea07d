/** @import { Pair } from "../../types.js" */
/** @import { General, Shown } from "./types.js" */
import { stroke } from "../../base/surface.js";
import { colour, font } from "../../base/theme.js";
import { formatNumber } from "../../base/words.js";
import { shade } from "./pressure.js";

const LONGEST_LINE = 12;

/** A tile for each neuron, with its own cost. It is shaded by its rules' weights, and framed if one is broken. */
export class GeneralDrawing {
  /** @param {number} width @param {number} height @param {General} problem @param {Shown | null} shown */
  constructor(width, height, problem, shown) {
    const [rows, columns] = shown?.shape ?? [0, 1];
    this.problem = problem;
    this.shown = shown;
    this.count = rows * columns;
    const wraps = Math.min(rows, columns) === 1 && this.count > LONGEST_LINE;
    this.columns = wraps ? Math.ceil(Math.sqrt((this.count * width) / height)) : columns;
    const lines = Math.ceil(this.count / this.columns);
    this.cell = Math.min(90, width / this.columns, height / lines);
    this.left = (width - this.cell * this.columns) / 2;
    this.top = (height - this.cell * lines) / 2;
  }

  /** @param {CanvasRenderingContext2D} pen */
  paint(pen) {
    const [{ shown, cell, count }, { sizes, members, costs }] = [this, this.problem];
    if (!shown) return;
    const [lifts, broken] = [new Float32Array(count), new Uint8Array(count)];
    for (let rule = 0, at = 0; rule < sizes.length; rule++) {
      for (const end = at + sizes[rule]; at < end; at++) {
        lifts[members[at]] += shown.lifts[rule];
        if (shown.excesses[rule]) broken[members[at]] = 1;
      }
    }
    Object.assign(pen, { font: font(0.3 * cell, 700), textAlign: "center" });
    for (let neuron = 0; neuron < count; neuron++) {
      const [x, y] = this.placeOf(neuron);
      /** @param {number} part of a cell @returns {[number, number, number, number]} */
      const tile = (part) => [x - (part * cell) / 2, y - (part * cell) / 2, part * cell, part * cell];
      pen.fillStyle = colour("well");
      pen.fillRect(...tile(0.94));
      shade(pen, lifts[neuron], tile(0.94));
      pen.fillStyle = colour("state");
      if (shown.on[neuron]) pen.fillRect(...tile(0.66));
      if (broken[neuron] && cell > 6)
        stroke(pen, { colour: colour("invalid"), width: cell / 16 }, () => pen.rect(...tile(0.88)));
      pen.fillStyle = colour(shown.on[neuron] ? "panel" : "ink");
      if (costs && cell > 30) pen.fillText(formatNumber(costs[neuron]), x, y, 0.62 * cell);
    }
  }

  /** @param {Pair} pixel */
  neuronAt([x, y]) {
    const [column, row] = [x - this.left, y - this.top].map((offset) => Math.floor(offset / this.cell));
    const neuron = row * this.columns + column;
    return Math.min(row, column) >= 0 && column < this.columns && neuron < this.count ? neuron : -1;
  }

  /** @param {number} neuron */
  placeOf(neuron) {
    const { left, top, cell, columns } = this;
    return [
      left + cell * ((neuron % columns) + 0.5),
      top + cell * (Math.floor(neuron / columns) + 0.5),
      cell / 2,
    ];
  }
}
