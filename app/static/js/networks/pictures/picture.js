/** @import { MatrixLayer, Pair } from "../../types.js" */
/** @import { BinaryProblem, Drawing, PressuresLayer, Shown } from "./types.js" */
import { Surface, circle, stroke } from "../../base/surface.js";
import { colour } from "../../base/theme.js";
import { GeneralDrawing } from "./general.js";
import { GraphDrawing } from "./graph.js";
import { QueensDrawing } from "./queens.js";
import { SudokuDrawing } from "./sudoku.js";

/** A binary problem in its own terms, with the rules that are broken and what each has learned. */
export class ProblemPicture {
  /** The latest painting's geometry. @type {Drawing | null} */
  drawing = null;
  /** @type {Shown | null} */
  shown = null;
  /** A neuron that an editor has picked, or -1. */
  selected = -1;
  /** @type {BinaryProblem | null} */
  #problem = null;
  /** @type {Pair | null} */
  #focus = null;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.surface = new Surface(canvas, (pen, width, height) => this.paint(pen, width, height));
  }

  /**
   * @param {{kind: string}} problem the topic `map`
   * @param {{layer: string}[]} layers a frame's; with none, the problem is drawn alone
   * @param {Pair | null} [focus] a neuron to ring
   */
  show(problem, layers, focus = null) {
    this.#problem = /** @type {BinaryProblem} */ (problem);
    this.shown = shownOf(layers);
    this.#focus = focus;
    this.surface.paint();
  }

  /** @param {CanvasRenderingContext2D} pen @param {number} width @param {number} height */
  paint(pen, width, height) {
    const [{ shown }, focus] = [this, this.#focus];
    this.drawing = this.#problem && drawingOf(width, height, this.#problem, shown);
    this.drawing?.paint(pen);
    if (this.drawing && this.selected >= 0) {
      const [x, y, radius] = this.drawing.placeOf(this.selected);
      stroke(pen, { colour: colour("ink"), width: 3, dash: [4, 5] }, () => circle(pen, [x, y], radius + 5));
    }
    if (!this.drawing || !shown || !focus || focus[0] >= shown.shape[0] || focus[1] >= shown.shape[1]) return;
    const [x, y, radius] = this.drawing.placeOf(focus[0] * shown.shape[1] + focus[1]);
    stroke(pen, { colour: colour("ink"), width: 5 }, () => circle(pen, [x, y], radius));
    stroke(pen, { colour: colour("highlight"), width: 2.5 }, () => circle(pen, [x, y], radius));
  }

  /** Its row and column in the matrix. @param {MouseEvent} event @returns {Pair | null} */
  neuronUnder(event) {
    const neuron = this.drawing?.neuronAt(this.surface.locate(event)) ?? -1;
    if (neuron < 0 || !this.shown) return null;
    return [Math.floor(neuron / this.shown.shape[1]), neuron % this.shown.shape[1]];
  }
}

/** The present state, or the best one of a run that has stopped. @param {{layer: string}[]} layers @returns {Shown | null} */
function shownOf(layers) {
  const matrix = /** @type {MatrixLayer | undefined} */ (layers.find(({ layer }) => layer === "matrix"));
  const pressures = /** @type {PressuresLayer | undefined} */ (
    layers.find(({ layer }) => layer === "pressures")
  );
  if (!matrix || !pressures) return null;
  const [on, excesses] = pressures.best ?? [matrix.values, pressures.excesses];
  return { shape: matrix.shape, on, excesses, lifts: pressures.lifts, thresholds: pressures.thresholds };
}

/** @param {number} width @param {number} height @param {BinaryProblem} problem @param {Shown | null} shown @returns {Drawing} */
function drawingOf(width, height, problem, shown) {
  switch (problem.kind) {
    case "sudoku":
      return new SudokuDrawing(width, height, problem, shown);
    case "queens":
      return new QueensDrawing(width, height, problem, shown);
    case "colouring":
    case "max-cut":
      return new GraphDrawing(width, height, problem, shown);
    case "binary":
      return new GeneralDrawing(width, height, problem, shown);
    default: // a written-out network, which has no rules
      return new GeneralDrawing(
        width,
        height,
        { kind: "binary", sizes: [], members: [], costs: null },
        shown,
      );
  }
}
