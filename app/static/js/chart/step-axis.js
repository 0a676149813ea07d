// The chart's x-axis. It is even in steps, and each count of the page's unit stands at the step that reached it.
/** @import { Pair, Topics } from "../types.js" */
import { Scale, tickLabel } from "../base/axes.js";
import { segment, stroke } from "../base/surface.js";
import { colour, font, magnification } from "../base/theme.js";
import { t } from "../base/words.js";

export const TYPE_SIZE = 15;
const SPACING = 64;

/** @param {CanvasRenderingContext2D} pen @param {Scale} x @param {number} top @param {Partial<Topics>} now */
export function drawStepAxis(pen, x, top, now) {
  const { setup, controls } = now;
  const size = magnification();
  const unit = setup?.units.find(({ counter }) => counter === controls?.unit);
  const [name, baseline] = [t(setup?.ticks ? "work" : (unit?.name ?? "")), top + 13 * size];
  Object.assign(pen, { font: font(TYPE_SIZE * size, 700), fillStyle: colour("ink"), textAlign: "right" });
  pen.fillText(name, x.to, baseline);
  const limit = x.to - pen.measureText(name).width - 8 * size;

  Object.assign(pen, { font: font(TYPE_SIZE * size), textAlign: "center" });
  const marks = /** @type {number[]} */ ([]);
  let taken = -Infinity;
  for (const [step, label] of setup?.ticks ?? ticks(x, now)) {
    const [at, half] = [x.pixel(step), pen.measureText(label).width / 2];
    if (step < x.low || at - half < taken || at + half > limit) continue;
    pen.fillText(label, at, baseline);
    marks.push(at);
    taken = at + half + 10 * size;
  }
  stroke(pen, { colour: colour("muted"), width: 1.5 }, () => {
    segment(pen, [x.from, top], [x.to, top]);
    for (const at of marks) segment(pen, [at, top], [at, top + 4 * size]);
  });
}

/** @param {Scale} x @param {Partial<Topics>} now @returns {[number, string][]} steps and their labels */
function ticks(x, { milestones, excerpt }) {
  const spacing = SPACING * magnification();
  const round = (/** @type {Scale} */ scale) => scale.ticks(spacing).filter(Number.isInteger);
  if (!milestones) return round(x).map((step) => [step, tickLabel(step, true)]);
  const known = /** @type {Pair[]} */ ([[0, 0], ...milestones, ...(excerpt?.milestones ?? [])]);
  const steps = new Map(known.filter(([, step]) => step >= x.low && step <= x.high));
  const [low, high] = [Math.min(...steps.keys()), Math.max(...steps.keys())];
  const pixel = (/** @type {number} */ count) => x.pixel(steps.get(count) ?? 0);
  const counts = high > low ? round(new Scale([low, high], [pixel(low), pixel(high)])) : [];
  return (counts.length ? counts : [low]).flatMap((count) => {
    const step = steps.get(count);
    return step === undefined ? [] : [[step, tickLabel(count, true)]];
  });
}
