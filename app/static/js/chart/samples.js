// Which of a run's samples the chart draws.
/** @import { Curve, Pair, Topics } from "../types.js" */

const FEWEST_OF_A_GHOST = 24;

/** How many samples lie at or before a step. @param {Curve} curve @param {number} step */
function countUntil({ steps }, step) {
  const after = steps.findIndex((each) => each > step);
  return after < 0 ? steps.length : after;
}

/** @param {Curve} curve @param {number} from @param {number} [to] @returns {Curve} */
const sliced = ({ steps, values, roles }, from, to) => ({
  steps: steps.slice(from, to),
  values: values.slice(from, to),
  roles: roles.slice(from, to),
});

/** @param {Curve} first @param {...Curve} rest @returns {Curve} */
const joined = (first, ...rest) => ({
  steps: first.steps.concat(...rest.map(({ steps }) => steps)),
  values: first.values.concat(...rest.map(({ values }) => values)),
  roles: first.roles.concat(...rest.map(({ roles }) => roles)),
});

/** The samples in a window, with so many more on each side. @param {Curve} curve @param {Pair} window */
export const within = (curve, [first, last], margin = 0) =>
  sliced(curve, Math.max(0, countUntil(curve, first - 1) - margin), countUntil(curve, last) + margin);

/**
 * A series' samples: the excerpt's where it has been replayed, and for a line also the present one.
 * @param {Partial<Topics>} now @param {number} series @returns {Curve}
 */
export function samplesOf({ curves, excerpt, frame, setup }, series) {
  let curve = curves?.[series] ?? { steps: [], values: [], roles: [] };
  if (excerpt?.curves[series]?.steps.length) {
    const [before, after] = [countUntil(curve, excerpt.first), countUntil(curve, excerpt.last)];
    curve = joined(sliced(curve, 0, before), excerpt.curves[series], sliced(curve, after));
  }
  const line = setup?.series[series].style === "line";
  if (!line || !frame || !(series in frame.levels) || frame.step <= (curve.steps.at(-1) ?? -1)) return curve;
  return joined(curve, { steps: [frame.step], values: [frame.levels[series]], roles: [0] });
}

/**
 * The previous run's curve, unless it was thinned so far that this window would show a false shape of it.
 * @param {Curve | undefined} ghost @param {Pair} window
 */
export function ghostWithin(ghost, window) {
  if (!ghost?.steps.length) return null;
  const enough = Math.min(FEWEST_OF_A_GHOST, ghost.steps.length / 10);
  return within(ghost, window).steps.length >= enough ? within(ghost, window, 1) : null;
}
