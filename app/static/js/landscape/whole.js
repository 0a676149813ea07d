// The whole landscape: every tour at the height of its length, and the run's path over them.
/** @import { Pair } from "../types.js" */
/** @import { AllTours, Path, Points } from "./types.js" */
import { Scale, extent } from "../base/axes.js";
import { arrow, dot, stroke } from "../base/surface.js";
import { colour } from "../base/theme.js";
import { formatNumber, t } from "../base/words.js";
import {
  caption,
  drawBall,
  drawHeights,
  drawKey,
  fillGround,
  label,
  lineHeight,
  strokeGround,
} from "./drawing.js";

const MOST_DOTTED = 60; // tours, which is all those of six cities

/** The valleys lie among the few shortest tours, so the scale gives those more room. */
class RootScale extends Scale {
  /** @override @param {number} value */
  pixel(value) {
    /** @param {number} share */
    const root = (share) => Math.sqrt(Math.max(0, share) + 0.01);
    const share = (root((value - this.low) / (this.high - this.low)) - root(0)) / (root(1) - root(0));
    return this.from + share * (this.to - this.from);
  }
}

/** @param {CanvasRenderingContext2D} pen @param {number} width @param {number} height @param {AllTours} tours @param {Path} path */
export function paintWhole(pen, width, height, { count, outline, minima }, path) {
  const line = lineHeight(width, height);
  const [radius, bottom] = [0.5 * line, height - line];
  const x = new Scale([0, 1], [2.7 * line, width - radius]);
  const y = new RootScale(extent([outline.lengths]), [bottom - 0.7 * line, 1.2 * line + radius]);
  /** @param {Points} points @returns {Pair[]} */
  const traced = ({ places, lengths }) =>
    Array.from(lengths, (each, at) => [x.pixel(places[at]), y.pixel(each)]);
  const [ground, visited] = [traced(outline), traced(path)];

  drawHeights(pen, t("length"), y, x.from - line / 4, line);
  fillGround(pen, ground, bottom);
  strokeGround(pen, ground, line / 8);
  if (count <= MOST_DOTTED) for (const point of ground) dot(pen, point, line / 6, colour("ink"));
  for (const point of traced(minima)) dot(pen, point, line / 4.5, colour("valid"));
  drawPath(pen, visited, line);

  const middle = (x.from + x.to) / 2;
  const tours = t("tours-by-basin", { count: count.toLocaleString("en") });
  caption(pen, tours, [middle, height - 0.45 * line], line, "center");
  drawKey(pen, [[t("move-downhill"), "state"], [t("move-uphill"), "heat"]], width - 2, line); // prettier-ignore
  const valleys = t("valley-count", { count: minima.lengths.length });
  label(pen, valleys, [middle, 1.9 * line], { tint: "valid", size: 1.05 * line });
  if (!path.held) return void label(pen, t("no-tour"), [middle, 3.1 * line], { tint: "invalid", size: line });
  const [across, up] = visited[visited.length - 1];
  drawBall(pen, [across, up], radius);
  const side = across < middle ? 1 : -1;
  label(pen, presentLength(path), [across + side * 1.4 * radius, up - 1.6 * radius], {
    tint: "state",
    size: 0.9 * line,
    align: side > 0 ? "left" : "right",
  });
}

/** Older moves are fainter. @param {CanvasRenderingContext2D} pen @param {Pair[]} points @param {number} line */
function drawPath(pen, points, line) {
  points.slice(1).forEach((to, index) => {
    const from = points[index];
    const alpha = Math.max(0.15, 0.86 ** (points.length - 2 - index));
    const tint = colour(to[1] < from[1] ? "heat" : "state");
    stroke(pen, { colour: tint, width: line / 6, alpha }, () => arrow(pen, from, to));
  });
}

/** @param {Path} path */
const presentLength = ({ held, lengths }) =>
  held ? formatNumber(lengths[lengths.length - 1]) : t("no-tour");

/** @param {AllTours} tours @param {Path} path */
export function wholeInWords({ count, minima: { lengths } }, path) {
  const deepest = formatNumber(lengths[0]);
  return t("tours-in-words", { tours: count, count: lengths.length, deepest, present: presentLength(path) });
}
