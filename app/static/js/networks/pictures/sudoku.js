/** @import { Pair } from "../../types.js" */
/** @import { Shown, Sudoku } from "./types.js" */
import { circle, segment, stroke } from "../../base/surface.js";
import { colour, font } from "../../base/theme.js";
import { Squares } from "../squares.js";
import { shade, share } from "./pressure.js";

const NINE = [...Array(9).keys()];
const CELLS = [...Array(81).keys()];
const MARGIN = 0.6; // of a cell, for the rules of the rows and columns
const [ROWS, COLUMNS, BOXES] = [81, 162, 243]; // where each family of rules begins

/** The rules of a digit's row, column and box. @param {number} cell @param {number} digit from 0 */
function rulesOf(cell, digit) {
  const [row, column] = [Math.floor(cell / 9), cell % 9];
  const box = 3 * Math.floor(row / 3) + Math.floor(column / 3);
  return [ROWS + 9 * row, COLUMNS + 9 * column, BOXES + 9 * box].map((first) => first + digit);
}

/** The clues alone, with those that contradict each other as broken rules. @param {string} puzzle @returns {Shown} */
function cluesOf(puzzle) {
  const [on, sums] = [new Uint8Array(729), new Int32Array(324)];
  for (const cell of CELLS.filter((each) => puzzle[each] !== "0")) {
    const digit = Number(puzzle[cell]) - 1;
    on[9 * cell + digit] = 1;
    for (const rule of rulesOf(cell, digit)) sums[rule]++;
  }
  const excesses = sums.map((sum) => Math.max(0, sum - 1));
  return { shape: [81, 9], on, excesses, lifts: new Float32Array(324), thresholds: [] };
}

/** A cell is shaded by the weight on it and on its digits. The margins name the digits that a line lacks. */
export class SudokuDrawing {
  /** @param {number} width @param {number} height @param {Sudoku} problem @param {Shown | null} shown */
  constructor(width, height, { puzzle }, shown) {
    const margin = (MARGIN * Math.min(width, height)) / (9 + MARGIN);
    this.grid = new Squares({ width: width - margin - 4, height: height - margin - 4 }, 9);
    this.grid.left += 2;
    this.grid.top += 2;
    this.puzzle = puzzle;
    this.shown = shown ?? cluesOf(puzzle);
  }

  /** @param {CanvasRenderingContext2D} pen */
  paint(pen) {
    const { left, top, cell } = this.grid;
    pen.textAlign = "center";
    for (const square of CELLS) this.#cell(pen, square);
    for (const width of [1, 3]) {
      stroke(pen, { colour: colour(width > 1 ? "ink" : "edge"), width: (width + 1) / 2 }, () => {
        for (let line = 0; line <= 9; line += width) {
          segment(pen, [left + cell * line, top], [left + cell * line, top + cell * 9]);
          segment(pen, [left, top + cell * line], [left + cell * 9, top + cell * line]);
        }
      });
    }
    const thick = MARGIN * cell - 2;
    for (const line of NINE) {
      this.#margin(pen, ROWS + 9 * line, [left + 9 * cell + 2, top + line * cell + 1, thick, cell - 2]);
      this.#margin(pen, COLUMNS + 9 * line, [left + line * cell + 1, top + 9 * cell + 2, cell - 2, thick]);
      this.#box(pen, line);
    }
  }

  /** The cell's only digit, or else the one that would be pencilled there. @param {Pair} pixel */
  neuronAt([x, y]) {
    const { left, top, cell } = this.grid;
    const square = this.grid.at([x, y]);
    if (square < 0) return -1;
    const digits = this.#digits(square);
    const [across, down] = [x - left, y - top].map((offset) => Math.floor((3 * offset) / cell) % 3);
    return 9 * square + (digits.length === 1 ? digits[0] : 3 * down + across);
  }

  /** @param {number} neuron */
  placeOf(neuron) {
    return [...this.grid.centre(Math.floor(neuron / 9)), this.grid.cell / 2];
  }

  /** @param {number} square */
  #digits(square) {
    return NINE.filter((digit) => this.shown.on[9 * square + digit]);
  }

  /** @param {CanvasRenderingContext2D} pen @param {number} square */
  #cell(pen, square) {
    const [{ excesses, lifts }, { cell }, [x, y]] = [this.shown, this.grid, this.grid.centre(square)];
    const [digits, isClue] = [this.#digits(square), this.puzzle[square] !== "0"];
    const rules = [square, ...digits.flatMap((digit) => rulesOf(square, digit))];
    pen.fillStyle = colour(isClue ? "well" : "panel");
    pen.fillRect(x - cell / 2, y - cell / 2, cell, cell);
    const lift = rules.reduce((sum, rule) => sum + lifts[rule], 0);
    shade(pen, lift / 2, [x - cell / 2, y - cell / 2, cell, cell]);
    const broken = rules.some((rule) => excesses[rule]);
    if (broken)
      stroke(pen, { colour: colour("invalid"), width: cell / 12 }, () => circle(pen, [x, y], 0.43 * cell));
    pen.font = font((digits.length > 1 ? 0.5 : 0.72) * cell, isClue ? 800 : 600);
    pen.fillStyle = colour(broken ? "invalid" : isClue ? "ink" : "state");
    if (digits.length)
      pen.fillText(digits.map((digit) => digit + 1).join(""), x, y + 0.04 * cell, 0.8 * cell);
  }

  /** The heaviest of a line's or a box's nine rules, and the digits that it lacks. @param {number} first */
  #house(first) {
    const { excesses, lifts } = this.shown;
    const lacking = NINE.flatMap((digit) => (excesses[first + digit] < 0 ? digit + 1 : []));
    return { lift: Math.max(...NINE.map((digit) => lifts[first + digit])), lacking: lacking.join("") };
  }

  /** @param {CanvasRenderingContext2D} pen @param {number} first @param {[number, number, number, number]} box */
  #margin(pen, first, box) {
    const [{ lift, lacking }, [x, y, width, height]] = [this.#house(first), box];
    shade(pen, lift, box);
    Object.assign(pen, { font: font(0.5 * this.grid.cell, 700), fillStyle: colour("invalid") });
    if (lacking) pen.fillText(lacking, x + width / 2, y + height / 2 + 1, width);
  }

  /** @param {CanvasRenderingContext2D} pen @param {number} box */
  #box(pen, box) {
    const [{ lift, lacking }, { left, top, cell }] = [this.#house(BOXES + 9 * box), this.grid];
    const [x, y] = [left + 3 * cell * (box % 3), top + 3 * cell * Math.floor(box / 3)];
    const outline = () => pen.rect(x + 2.5, y + 2.5, 3 * cell - 5, 3 * cell - 5);
    if (lift > 0) stroke(pen, { colour: colour("pressure"), width: 3, alpha: share(lift) }, outline);
    if (lacking) stroke(pen, { colour: colour("invalid"), width: 1.5, dash: [4, 4] }, outline);
  }
}
