// A chart is one plot, or two stacked over the same steps. Each has one y-axis.
/** @import { Curve, Frame, Pair, Series } from "../types.js" */
import { Scale, drawValueAxis } from "../base/axes.js";
import { dot, segment, stroke } from "../base/surface.js";
import { colour, font, magnification, roleColour, roleName } from "../base/theme.js";
import { formatNumber, t } from "../base/words.js";
import { drawCurve, valueRange, wholeRange } from "./curves.js";
import { within } from "./samples.js";
import { TYPE_SIZE } from "./step-axis.js";

/** A series as it is drawn. @typedef {{series: Series, curve: Curve, level: number | undefined}} Shown */
/** @typedef {{shown: Shown[], ghost: Curve | null, overlapping: boolean}} Plot `overlapping` lines get different widths */
/** @typedef {{text: string, role: string, value: string}} Key */

/** @param {Shown} shown @returns {Key} */
export function keyOf({ series: { label, role, style }, level }) {
  const mark = style === "dots" || style === "marks" ? "● " : "";
  const value = level === undefined || mark ? "" : formatNumber(level).replace("-", "−");
  return { text: mark + t(label), role: roleName(role ?? 0), value };
}

/** Name a plot's curves in a line above it. @param {CanvasRenderingContext2D} pen @param {Plot} plot @param {Pair} at */
export function drawKeys(pen, { shown }, [left, baseline]) {
  Object.assign(pen, { font: font(TYPE_SIZE * magnification(), 700), textAlign: "left" });
  for (const { text, role, value } of shown.map(keyOf)) {
    pen.fillStyle = colour(role);
    pen.fillText(`${text} ${value}`, left, baseline);
    left += pen.measureText(`${text} ${value}    `).width;
  }
}

/** @param {CanvasRenderingContext2D} pen @param {Plot} plot @param {Scale} x @param {Pair} heights top and bottom @param {Frame} frame */
export function drawPlot(pen, plot, x, [top, bottom], { step, frontier }) {
  const { shown, ghost, overlapping } = plot;
  const [size, cursor] = [magnification(), x.pixel(step)];
  const marked = shown.some(({ series }) => series.style === "marks");
  const y = new Scale(rangeOf(plot, [x.low, x.high]), [bottom - (marked ? 16 : 7) * size, top + 7 * size]);
  if (ghost || shown.some(({ curve }) => curve.steps.length)) drawValueAxis(pen, x, y, TYPE_SIZE);
  const present = step >= x.low && step <= x.high;
  // Under the curves, or it would hide a lift at the present step.
  if (present)
    stroke(pen, { colour: colour("ink"), width: 2 }, () => segment(pen, [cursor, top], [cursor, bottom]));

  const spill = 5 * size; // so that a dot at either end is whole
  pen.save();
  pen.beginPath();
  pen.rect(x.from - spill, top, x.to - x.from + 2 * spill, bottom - top);
  pen.clip();
  const place = { x, y, floor: bottom - 6 * size, end: Math.min(frontier, x.high), leading: false };
  if (ghost) drawCurve(pen, ghost, shown[0].series, { ...place, end: x.high, ghost: true });
  const onTop = (/** @type {Shown} */ { series }) => Number(series.style === "dots");
  for (const each of shown.toReversed().sort((a, b) => onTop(a) - onTop(b))) {
    const index = shown.indexOf(each);
    drawCurve(pen, each.curve, each.series, { ...place, leading: !index, under: overlapping ? index : 0 });
  }
  const ahead = Math.max(cursor + 2, x.from - spill);
  if (step < frontier && step < x.high) {
    Object.assign(pen, { fillStyle: colour("panel"), globalAlpha: 0.55 });
    pen.fillRect(ahead, top, x.to + spill - ahead, bottom - top);
  }
  pen.restore();

  for (const { series, level } of present ? shown.toReversed() : []) {
    const height = y.pixel(level ?? NaN);
    if (["line", "stairs"].includes(series.style) && height >= top && height <= bottom)
      dot(pen, [cursor, height], (series === shown[0].series ? 6 : 4) * size, roleColour(series.role ?? 0));
  }
}

/** The values that are seen in a window. @param {Plot} plot @param {Pair} window */
function rangeOf({ shown, ghost }, window) {
  const curves = shown.flatMap(({ series, curve }) => {
    if (series.style === "marks") return [];
    const inside = within(curve, window);
    return series.style === "dots" || (series.style === "line" && inside.steps.length > 1) ? inside : curve;
  });
  const steep = shown[0].series.steep_start && !shown[0].series.own_scale && window[0] <= 0;
  return (steep ? valueRange : wholeRange)(ghost ? [...curves, within(ghost, window)] : curves);
}
