// The shapes of what app/live/stages/explore/landscapes.py sends.
/** @import { Pair } from "../types.js" */

/** @typedef {{place: number, kind: "start" | "ahead" | "minimum" | "tour" | "invalid", length: number | null}} Well */
/**
 * @typedef {object} Ground
 * @property {number} minimum the number of the one at place 0
 * @property {Float32Array} places
 * @property {Float64Array} energies
 * @property {Float64Array | null} ghost
 * @property {Well[]} wells
 * @property {Pair} span
 */
/** @typedef {{place: number, energy: number}} Ball */

/** @typedef {{places: Float32Array | Float64Array, lengths: Float64Array}} Points */
/** @typedef {{count: number, moves: string, choices: Record<string, string>, outline: Points, minima: Points}} AllTours */
/** @typedef {Points & {held: boolean}} Path whose last point is the present tour, if the run holds one */

export {};
