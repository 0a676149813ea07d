// Drawing a run's curves. Every point is a true sample, joined by straight lines.
/** @import { Curve, Series } from "../types.js" */
/** @import { Scale } from "../base/axes.js" */
import { extent } from "../base/axes.js";
import { dot, stroke, strokeIntricate } from "../base/surface.js";
import { colour, magnification, roleColour, roleName } from "../base/theme.js";

const MOST_PLAIN_POINTS = 300;

/**
 * The values that a chart should span. A random start lies so far above all that follows that it would
 * flatten the rest, so the start of the first descent may lie off the chart.
 * @param {Curve[]} curves the leading one first
 * @returns {[number, number]}
 */
export function valueRange(curves) {
  const lift = curves[0]?.roles.findIndex((role) => roleName(role) === "lift") ?? -1;
  const whole = extent(curves.map(({ values }) => values));
  const since = lift > 0 ? curves[0].steps[lift - 1] / 4 : (curves[0]?.steps.at(-1) ?? 0) / 25;
  const [low, high] = extent(curves.map(({ values, steps }) => values.filter((_, at) => steps[at] >= since)));
  const flattened = high > low && (lift > 0 || whole[1] - whole[0] > 5 * (high - low));
  return flattened ? [low, Math.min(whole[1], high + 0.2 * (high - low))] : whole;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Curve} curve
 * @param {Series} series
 * @param {{x: Scale, y: Scale, floor: number, end: number, leading: boolean, ghost?: boolean, under?: number}} place `under` counts the lines that may hide this one
 */
export function drawCurve(
  pen,
  { steps, values, roles },
  series,
  { x, y, floor, end, leading, ghost, under = 0 },
) {
  // Wide lines would merge a long run's many ups and downs, and are slow to draw.
  const travel = values.reduce(
    (sum, value, at) => sum + Math.abs(y.pixel(value) - y.pixel(values[at - 1] ?? value)),
    0,
  );
  const dense = travel > 14 * (x.to - x.from);
  const intricate = !ghost && series.style === "line" && steps.length > MOST_PLAIN_POINTS;
  const plain = series.style === "stairs" && series.own_scale ? 4 : leading ? 2.5 : 1.75;
  const width = dense ? 1 : (under ? 2.5 + 3 * under : ghost ? 1.75 : plain) * magnification();
  const tinted = series.role === null && !ghost;
  // Old lessons fade in the step of a lift. Drawn last, that drop is not mistaken for part of the lift.
  const late = (/** @type {number} */ role) => Number(!dense && roleName(role) === "fade");
  for (const role of tinted ? [...new Set(roles)].sort((a, b) => late(a) - late(b)) : [series.role ?? 0]) {
    const tint = ghost ? colour("muted") : roleColour(role);
    if (series.style === "dots" || series.style === "marks") {
      pen.fillStyle = tint;
      steps.forEach((step, at) => {
        if (tinted && roles[at] !== role) return;
        const height = series.style === "marks" ? floor : y.pixel(values[at]);
        const radius = (series.own_scale && steps.length < 40 ? 5 : 3.5) * magnification();
        if (steps.length > MOST_PLAIN_POINTS)
          pen.fillRect(Math.round(x.pixel(step)) - 1, Math.round(height) - 1, 2, 2);
        else dot(pen, [x.pixel(step), height], radius, tint);
      });
      continue;
    }
    const style = { colour: tint, width, alpha: ghost ? 0.45 : 1, dash: ghost && !dense ? [4, 4] : [] };
    (intricate ? strokeIntricate : stroke)(pen, style, () => {
      let joined = false;
      for (let at = 1; at < steps.length; at++) {
        const wanted = !tinted || roles[at] === role;
        if (wanted && !joined) pen.moveTo(x.pixel(steps[at - 1]), y.pixel(values[at - 1]));
        const stairs = series.style === "stairs";
        joined = wanted;
        if (!wanted || (stairs && values[at] === values[at - 1] && at < steps.length - 1)) continue;
        if (stairs) pen.lineTo(x.pixel(steps[at]), y.pixel(values[at - 1]));
        pen.lineTo(x.pixel(steps[at]), y.pixel(values[at]));
      }
      const last = steps.length - 1;
      if (series.style !== "stairs" || last < 0) return;
      pen.moveTo(x.pixel(steps[last]), y.pixel(values[last]));
      pen.lineTo(x.pixel(end), y.pixel(values[last]));
    });
  }
}
