// Binary problems as app/live/stages/describe.py sends them.
/** @import { Numbers, Pair, Queens } from "../../types.js" */

/** @typedef {{kind: "sudoku", puzzle: string}} Sudoku */
/**
 * @typedef {object} Graph
 * @property {"colouring" | "max-cut"} kind
 * @property {Numbers} ends two for each edge
 * @property {Numbers} weights
 * @property {Numbers} points two for each vertex, from 0 to 1, with y upward
 * @property {string[]} names
 * @property {number} [colours]
 */
/** @typedef {{kind: "binary", sizes: Numbers, members: Numbers, costs: Numbers | null}} General */
/** @typedef {Sudoku | Graph | Queens | General} BinaryProblem */

/**
 * @typedef {object} PressuresLayer
 * @property {"pressures"} layer
 * @property {Numbers} excesses
 * @property {Numbers} lifts
 * @property {Numbers} thresholds
 * @property {[Numbers, Numbers] | null} best its neurons and excesses, if the run has stopped on a worse state
 */
/** @typedef {{shape: Pair, on: Numbers, excesses: Numbers, lifts: Numbers, thresholds: Numbers}} Shown */

/**
 * @typedef {object} Drawing
 * @property {(pen: CanvasRenderingContext2D) => void} paint
 * @property {(pixel: Pair) => number} neuronAt or -1
 * @property {(neuron: number) => number[]} placeOf its x, y and radius
 */

export {};
