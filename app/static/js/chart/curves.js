// Drawing a run's curves. Every point is a true sample, joined by straight lines.
/** @import { Curve, Series } from "../types.js" */
/** @import { Scale } from "../base/axes.js" */
import { extent } from "../base/axes.js";
import { dot, stroke, strokeIntricate } from "../base/surface.js";
import { colour, magnification, roleColour, roleName } from "../base/theme.js";

const MOST_ROUND_DOTS = 300;
// Of a curve's travel. Beyond the first a wide line is slow to draw, and beyond the second it merges.
const [INTRICATE, DENSE] = [3, 14];
const UNSEEN = 0.3; // pixels; a stretch that stays this level is drawn as one segment

/** @typedef {{x: Scale, y: Scale, floor: number, end: number, leading: boolean, ghost?: boolean, under?: number}} Place `under` counts the lines that may hide this one */
/** @typedef {{tint: string, travel: number, has: (at: number) => boolean}} Part the points of one colour */

/** @param {Curve[]} curves */
export const wholeRange = (curves) => extent(curves.map(({ values }) => values));

/**
 * The values that a chart should span. A random start lies so far above all that follows that it would
 * flatten the rest, so the start of the first descent may lie off the chart.
 * @param {Curve[]} curves the leading one first
 * @returns {[number, number]}
 */
export function valueRange(curves) {
  const lift = curves[0]?.roles.findIndex((role) => roleName(role) === "lift") ?? -1;
  const whole = wholeRange(curves);
  const since = lift > 0 ? curves[0].steps[lift - 1] / 4 : (curves[0]?.steps.at(-1) ?? 0) / 25;
  const [low, high] = extent(curves.map(({ values, steps }) => values.filter((_, at) => steps[at] >= since)));
  const flattened = high > low && (lift > 0 || whole[1] - whole[0] > 5 * (high - low));
  return flattened ? [low, Math.min(whole[1], high + 0.2 * (high - low))] : whole;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Curve} curve
 * @param {Series} series
 * @param {Place} place
 */
export function drawCurve(pen, curve, series, place) {
  const tinted = series.role === null && !place.ghost;
  const draw = series.style === "dots" || series.style === "marks" ? drawDots : drawLine;
  const travel = totalVariation(curve, place);
  // Old lessons fade in the step of a lift. Drawn last, that drop is not mistaken for part of the lift.
  const late = (/** @type {number} */ role) => Number(travel <= DENSE && roleName(role) === "fade");
  for (const role of tinted
    ? [...new Set(curve.roles)].sort((a, b) => late(a) - late(b))
    : [series.role ?? 0]) {
    const tint = place.ghost ? colour("muted") : roleColour(role);
    draw(pen, curve, series, place, { tint, travel, has: (at) => !tinted || curve.roles[at] === role });
  }
}

/** How far a curve goes up and down within sight, in widths of the chart. @param {Curve} curve @param {Place} place */
function totalVariation({ values }, { x, y }) {
  const height = (/** @type {number} */ at) => Math.max(0, y.pixel(values[at]));
  let sum = 0;
  for (let at = 1; at < values.length; at++) sum += Math.abs(height(at) - height(at - 1));
  return sum / (x.to - x.from);
}

/** @param {CanvasRenderingContext2D} pen @param {Curve} curve @param {Series} series @param {Place} place @param {Part} part */
function drawDots(pen, { steps, values }, series, { x, y, floor }, { tint, has }) {
  const radius = (series.own_scale && steps.length < 40 ? 5 : 3.5) * magnification();
  pen.fillStyle = tint;
  steps.forEach((step, at) => {
    if (!has(at)) return;
    const [across, height] = [x.pixel(step), series.style === "marks" ? floor : y.pixel(values[at])];
    if (steps.length > MOST_ROUND_DOTS) pen.fillRect(Math.round(across) - 1, Math.round(height) - 1, 2, 2);
    else dot(pen, [across, height], radius, tint);
  });
}

/** @param {CanvasRenderingContext2D} pen @param {Curve} curve @param {Series} series @param {Place} place @param {Part} part */
function drawLine(
  pen,
  { steps, values },
  series,
  { x, y, end, leading, ghost, under = 0 },
  { tint, travel, has },
) {
  const [stairs, dense, last] = [series.style === "stairs", travel > DENSE, steps.length - 1];
  const plain = leading ? 3.5 : 2.5;
  const width = dense ? 1 : (under ? 3.5 + 2 * under : ghost ? 1.75 : plain) * magnification();
  const style = { colour: tint, width, alpha: ghost ? 0.45 : 1, dash: ghost && !dense ? [4, 4] : [] };
  (travel > INTRICATE && !ghost ? strokeIntricate : stroke)(pen, style, () => {
    let level = NaN; // of the last point drawn, while the line goes on from it
    const onLevel = (/** @type {number} */ at) => Math.abs(y.pixel(values[at]) - level) < UNSEEN;
    for (let at = 1; at <= last; at++) {
      if (!has(at)) {
        level = NaN;
        continue;
      }
      if (Number.isNaN(level)) pen.moveTo(x.pixel(steps[at - 1]), (level = y.pixel(values[at - 1])));
      if (at < last && has(at + 1) && onLevel(at) && onLevel(at + 1)) continue;
      if (stairs) pen.lineTo(x.pixel(steps[at]), y.pixel(values[at - 1]));
      pen.lineTo(x.pixel(steps[at]), (level = y.pixel(values[at])));
    }
    if (!stairs || last < 0 || !has(last)) return;
    pen.moveTo(x.pixel(steps[last]), y.pixel(values[last]));
    pen.lineTo(x.pixel(end), y.pixel(values[last]));
  });
}
