// An experiment's figures. Each painter returns the places that stand for a group, for clicking.
/** @import { Pair } from "../types.js" */
/** @import { Findings, Outcome } from "./types.js" */
import { Scale, captionStyle, drawBottomAxis, drawValueAxis, extent } from "../base/axes.js";
import { segment, stroke } from "../base/surface.js";
import { colour, font, magnification } from "../base/theme.js";
import { t } from "../base/words.js";
import { LETTERS, TINTS } from "./lineup.js";
import { isOfTours, meanScore, outcomesOf } from "./scores.js";

/** @typedef {{pen: CanvasRenderingContext2D, width: number, height: number}} Canvas */
/** @typedef {{findings: Findings, names: string[], axes: string[]}} Subject names are the contenders' */
/** @typedef {(canvas: Canvas, subject: Subject) => Pair[] | void} Painter */

/** Axes with room for two lines of captions below. @param {Canvas} canvas @param {Pair} across @param {Pair} up @param {string} label */
function frame({ pen, width, height }, across, up, label) {
  const line = 20 * magnification();
  const [x, y] = [
    new Scale(across, [(Math.max(...up.map(Math.abs)) < 1000 ? 2.2 : 3.4) * line, width - line]),
    new Scale(up, [height - 2.2 * line, 2.2 * line]),
  ];
  drawValueAxis(pen, x, y);
  captionStyle(pen, "left");
  pen.fillText(t(label), 0, line / 2);
  return { x, y, line };
}

/** @type {Painter} */
export function paintShares(canvas, { findings, names }) {
  const [{ pen }, { groups }, outcomes] = [canvas, findings, outcomesOf(findings)];
  const { x, y, line } = frame(canvas, [0, groups.length], [0, 100], "percent-of-runs");
  const bar = Math.min(90, (x.pixel(1) - x.from) / 4);
  return groups.map((group, index) => {
    const middle = x.pixel(index + 0.5);
    Object.assign(pen, { font: font(15 * magnification(), 700), textAlign: "center" });
    outcomes.forEach(([outcome, tint], place) => {
      const [{ share, low, high }, at] = [group[outcome], middle + (place - (outcomes.length - 1) / 2) * bar];
      if (!group.runs) return;
      pen.fillStyle = colour(tint);
      pen.fillRect(at - 0.45 * bar, y.pixel(100 * share), 0.9 * bar, y.from - y.pixel(100 * share));
      pen.fillText(`${Number((100 * share).toFixed(1))}%`, at, y.pixel(100 * high) - line / 2);
      stroke(pen, { colour: colour("ink"), width: 2 }, () =>
        segment(pen, [at, y.pixel(100 * low)], [at, y.pixel(100 * high)]),
      );
    });
    pen.fillStyle = colour(TINTS[index]);
    const caption = `${LETTERS[index]}  ${names[index]}`,
      room = x.pixel(1) - x.from - 8;
    pen.fillText(
      pen.measureText(caption).width < 1.2 * room ? caption : LETTERS[index],
      middle,
      y.from + line,
      room,
    );
    return [middle, y.from];
  });
}

/** @type {Painter} */
export function paintHistogram(canvas, { findings }) {
  const [{ pen }, { groups }] = [canvas, findings];
  const shares = groups.map(({ histogram, runs }) =>
    histogram.counts.map((count) => (100 * count) / runs || 0),
  );
  const { edges } = groups[0].histogram;
  const { x, y, line } = frame(canvas, extent([edges]), [0, extent(shares)[1] || 1], "percent-of-runs");
  drawBottomAxis(pen, x, y.from + 0.7 * line);
  pen.fillText(
    t(isOfTours(findings) ? "percent-excess" : findings.titles.measure),
    (x.from + x.to) / 2,
    y.from + 1.7 * line,
  );
  shares.forEach((heights, index) => {
    pen.fillStyle = colour(TINTS[index]);
    heights.forEach((share, bin) => {
      const bar = (x.pixel(edges[bin + 1]) - x.pixel(edges[bin]) - 2) / groups.length;
      pen.fillRect(x.pixel(edges[bin]) + index * bar, y.pixel(share), bar, y.from - y.pixel(share));
    });
  });
}

/** A curve for one swept parameter, a heat map for two. @param {Canvas} canvas @param {Subject} subject @param {Measured} measured */
const paintSweep = (canvas, subject, measured) =>
  (subject.axes.length > 1 ? heatMaps : curves)(canvas, subject, measured);

/** @param {Outcome} outcome @param {string} tint @returns {Painter} */
export const paintSweptShare = (outcome, tint) => (canvas, subject) => {
  const values = subject.findings.groups.map((group) => (group.runs ? 100 * group[outcome].share : NaN));
  return paintSweep(canvas, subject, { values, range: [0, 100], label: "percent-of-runs", tint });
};

/** A cut or a cost has no natural zero. @type {Painter} */
export function paintSweptScore(canvas, subject) {
  const { findings } = subject;
  const values = findings.groups.map((group) => meanScore(findings, group) ?? NaN);
  const known = values.filter((value) => !Number.isNaN(value));
  const low = known.length && ["cut", "cost"].includes(findings.measure) ? Math.min(...known) : 0;
  const high = Math.max(low, ...known);
  return paintSweep(canvas, subject, {
    values,
    range: [low, high > low ? high : low + 1],
    label: isOfTours(findings) ? "percent-excess" : findings.titles.mean,
    tint: findings.measure === "cut" ? "valid" : "invalid",
  });
}

/** @typedef {{values: number[], range: Pair, label: string, tint: string}} Measured */

/** @param {Canvas} canvas @param {Subject} subject @param {Measured} measured @returns {Pair[]} */
function curves(canvas, { findings: { sweep }, names, axes }, { values, range, label }) {
  const [{ pen }, steps] = [canvas, sweep[0].values];
  const { x, y, line } = frame(canvas, [-0.3, steps.length - 0.7], range, label);
  captionStyle(pen, "center");
  steps.forEach((value, at) =>
    pen.fillText(String(value), x.pixel(at), y.from + 0.7 * line, x.pixel(1) - x.pixel(0) - 4),
  );
  pen.fillText(axes[0], (x.from + x.to) / 2, y.from + 1.7 * line);
  return names.flatMap((_, index) => {
    const points = steps.map(
      (_, at) => /** @type {Pair} */ ([x.pixel(at), y.pixel(values[index * steps.length + at])]),
    );
    const known = points.filter(([, height]) => !Number.isNaN(height));
    stroke(pen, { colour: colour(TINTS[index]), width: 3 }, () =>
      known.forEach((point) => pen.lineTo(...point)),
    );
    Object.assign(pen, { font: font(14, 700), fillStyle: colour(TINTS[index]) });
    for (const [across, height] of known) pen.fillText(LETTERS[index], across, height - 12);
    return points.map(([across, height]) => /** @type {Pair} */ ([across, height || y.from]));
  });
}

/** @param {Canvas} canvas @param {Subject} subject @param {Measured} measured @returns {Pair[]} */
function heatMaps(
  { pen, width, height },
  { findings: { sweep }, names, axes },
  { values, range: [low, high], label, tint },
) {
  const [[columns, rows], line] = [sweep.map((axis) => axis.values), 20 * magnification()];
  const [left, bottom] = [3 * line, height - 2.2 * line];
  const panel = (width - left) / names.length;
  const [across, up] = [(panel - 10) / columns.length, (bottom - 1.2 * line) / rows.length];
  captionStyle(pen, "left");
  pen.fillText(`↑ ${axes[1]}     ${t(label)}`, 0, line / 2);
  captionStyle(pen, "right");
  rows.forEach((value, row) => pen.fillText(String(value), left - 6, bottom - up * (row + 0.5), left - 6));
  return values.map((value, index) => {
    const [row, column] = [index % rows.length, Math.floor(index / rows.length) % columns.length];
    const contender = Math.floor(index / rows.length / columns.length);
    const [x, y] = [left + contender * panel + across * (column + 0.5), bottom - up * (row + 0.5)];
    const depth = (value - low) / (high - low) || 0;
    const cell = /** @type {const} */ ([x - across / 2 + 1, y - up / 2 + 1, across - 2, up - 2]);
    Object.assign(pen, { fillStyle: colour("well") }).fillRect(...cell);
    Object.assign(pen, { fillStyle: colour(tint), globalAlpha: depth }).fillRect(...cell);
    pen.globalAlpha = 1;
    captionStyle(pen, "center");
    if (!row) pen.fillText(String(columns[column]), x, bottom + 0.6 * line, across - 2);
    if (!row && !column)
      pen.fillText(`${LETTERS[contender]}: ${axes[0]}`, x - across / 2 + panel / 2, bottom + 1.6 * line);
    pen.fillStyle = colour(depth > 0.65 ? "panel" : "ink");
    if (up > 14 && across > 24)
      pen.fillText(Number.isNaN(value) ? "—" : value.toFixed(high - low < 5 ? 1 : 0), x, y, across - 2);
    return [x, y];
  });
}
