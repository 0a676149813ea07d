// Great circles on the azimuthal equidistant map of solvers/problems/globe.py, whose centre is (0, 0).
/** @import { CityMap, Numbers } from "../types.js" */

const PIECE_RADIANS = 0.04;
const MOST_PIECES = 120;
const OUTERMOST = 24; // cities, between which the arcs that bulge furthest are looked for

/** A map point as a unit vector: east, north and up. @param {number} x @param {number} y in radians */
function lifted(x, y) {
  const reach = Math.hypot(x, y);
  const shrink = reach ? Math.sin(reach) / reach : 1;
  return [x * shrink, y * shrink, Math.cos(reach)];
}

/**
 * The map points, end to end, that the shortest way between two points passes. A short leg has none.
 * @param {Numbers} points @param {number} from @param {number} to
 * @param {number} radius of the globe
 * @param {number} [most] pieces
 * @returns {number[]}
 */
export function arcBetween(points, from, to, radius, most = MOST_PIECES) {
  const [x0, y0] = [points[2 * from] / radius, points[2 * from + 1] / radius];
  const [x1, y1] = [points[2 * to] / radius, points[2 * to + 1] / radius];
  const pieces = Math.min(most, MOST_PIECES, Math.ceil(Math.hypot(x1 - x0, y1 - y0) / PIECE_RADIANS));
  if (pieces < 2) return [];
  const [start, end] = [lifted(x0, y0), lifted(x1, y1)];
  const cosine = start[0] * end[0] + start[1] * end[1] + start[2] * end[2];
  const heading = end.map((value, axis) => value - cosine * start[axis]);
  const sine = Math.hypot(...heading);
  if (sine < 1e-9) return []; // opposite points: the straight line through the centre is a shortest way too
  const angle = Math.atan2(sine, cosine);
  const between = [];
  for (let piece = 1; piece < pieces; piece++) {
    const [along, across] = [Math.cos((angle * piece) / pieces), Math.sin((angle * piece) / pieces) / sine];
    const [east, north, up] = start.map((value, axis) => along * value + across * heading[axis]);
    const level = Math.hypot(east, north);
    const stretch = level && (radius * Math.atan2(level, up)) / level;
    between.push(east * stretch, north * stretch);
  }
  return between;
}

/** The points that must be in sight: the cities, and on a globe the arcs round them. @param {CityMap} map */
export function outline({ positions, count, globe }) {
  if (!globe) return positions;
  const reach = Array.from({ length: count }, (_, at) =>
    Math.hypot(positions[2 * at], positions[2 * at + 1]),
  );
  const outer = [...reach.keys()].sort((a, b) => reach[b] - reach[a]).slice(0, OUTERMOST);
  const arcs = outer.flatMap((from, at) =>
    outer.slice(at + 1).flatMap((to) => arcBetween(positions, from, to, globe, 16)),
  );
  return [...positions, ...arcs];
}
