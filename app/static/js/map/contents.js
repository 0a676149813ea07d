// What the map shows. The painting, the legend and "Drawn length" all come from this one answer.
/** @import { MapLayer, Numbers, Topics } from "../types.js" */
import { roleName } from "../base/theme.js";

const MAP_LAYERS = ["tour", "edges", "ring", "forces", "marks", "discs"];
const MOST_WITH_TWO_TOURS = 300; // cities

/**
 * @typedef {object} BoldTour
 * @property {"present" | "result" | "recorded" | "hand" | "presented"} kind
 * @property {Numbers} order
 * @property {number | null} length null while it is not a whole tour
 * @property {string} tint
 */
/**
 * @typedef {object} Contents
 * @property {BoldTour | null} bold
 * @property {Numbers | null} pale the best tour so far
 * @property {Numbers | null} dotted a saved run's tour, once the run has moved on from it
 * @property {MapLayer[]} bands learned weights, on the edges or round the cities
 * @property {MapLayer[]} state the solver's lines, under the bold tour
 * @property {MapLayer[]} marks over the bold tour: a move, forces, and the cities at fault
 */

/** @param {BoldTour | null} bold @returns {Contents} */
export const only = (bold) => ({ bold, pale: null, dotted: null, bands: [], state: [], marks: [] });

/** @param {Partial<Topics>} now @returns {Contents} */
export function contentsOfRun(now) {
  const { frame, best, map, recorded } = now;
  const layers = /** @type {MapLayer[]} */ (
    frame?.layers.filter(({ layer }) => MAP_LAYERS.includes(layer)) ?? []
  );
  /** @param {string} part */
  const those = (part) => layers.filter((layer) => partOf(layer) === part);
  const [bands, state, marks] = [those("bands"), those("state"), those("marks")];
  const outcome = outcomeOf(now);
  const dotted = outcome?.kind === "recorded" ? null : (recorded?.tour ?? null);
  if (outcome) {
    const apart = outcome.kind === "recorded" || frame?.off_best;
    const beside = apart ? [...those("tour"), ...state] : state.filter(({ layer }) => layer === "ring");
    // The last move is over, and would be read as a part of the result.
    return {
      bold: outcome,
      pale: null,
      dotted,
      bands,
      state: beside,
      marks: marks.filter((each) => !isMove(each)),
    };
  }
  const held = layers.find((layer) => layer.layer === "tour");
  const cluttered = (held || state[0]?.layer === "ring") && (map?.count ?? 0) > MOST_WITH_TWO_TOURS;
  return {
    bold: held
      ? { kind: "present", order: held.order, length: held.length, tint: roleName(held.role) }
      : null,
    pale: cluttered ? null : (best?.tour ?? null),
    dotted,
    bands,
    state,
    marks,
  };
}

/** A saved run's tour while the run stands as it was opened, or the best one at a stop. @param {Partial<Topics>} now @returns {BoldTour | null} */
function outcomeOf({ frame, best, recorded, offer, controls }) {
  const asOpened = offer ? offer.untouched : controls?.seeking;
  if (recorded?.tour && asOpened && (frame?.step ?? 0) <= recorded.steps)
    return { kind: "recorded", order: recorded.tour, length: recorded.length, tint: "valid" };
  if (!best?.tour || !frame || frame.status === "running") return null;
  return { kind: "result", order: best.tour, length: best.length, tint: "valid" };
}

/** @param {MapLayer} layer */
function partOf(layer) {
  if (layer.layer === "tour") return "tour";
  if (layer.layer === "discs" || (layer.layer === "edges" && layer.bands)) return "bands";
  const fuzzy = layer.layer === "edges" && layer.strengths && roleName(layer.role) !== "focus";
  return fuzzy || layer.layer === "ring" ? "state" : "marks";
}

/** @param {MapLayer} layer */
const isMove = (layer) => layer.layer === "forces" || (layer.layer === "edges" && !layer.strengths);
