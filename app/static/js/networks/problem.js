/** @import { MatrixLayer, Network, Patterns, Queens } from "../types.js" */
/** @import { Model } from "../live/model.js" */
/** @import { Sudoku } from "./pictures/types.js" */

/**
 * The room's problem, if it is of this kind.
 * @template {"network" | "patterns" | "queens" | "sudoku"} Kind
 * @param {Model} model
 * @param {Kind} kind
 * @returns {Extract<Network | Patterns | Queens | Sudoku, {kind: Kind}> | null}
 */
export function problemOf({ now: { map } }, kind) {
  if (map?.kind !== kind) return null;
  return /** @type {any} */ (Object.fromEntries(Object.entries(map).filter(([key]) => key !== "count")));
}

/** @param {Model} model */
export const neuronsOf = (model) =>
  /** @type {MatrixLayer | undefined} */ (model.now.frame?.layers.find(({ layer }) => layer === "matrix"));
