// The paper's figure: how many runs are optimal, against the number of learning steps.
/** @import { Pair } from "../types.js" */
/** @import { Painter } from "./figures.js" */
/** @import { Findings } from "./types.js" */
import { Scale, captionStyle, drawBottomAxis, drawValueAxis } from "../base/axes.js";
import { clamp } from "../base/dom.js";
import { dot, segment, stroke } from "../base/surface.js";
import { colour, font, magnification } from "../base/theme.js";
import { t } from "../base/words.js";
import { LETTERS, TINTS } from "./lineup.js";
import { OUTCOMES, outcomeName } from "./scores.js";

/** @typedef {{label: string, tint: string, shares: number[], bold: boolean}} Curve */

/** Having found the optimum is bold, and standing on it is thin. @param {"state" | "best"} which @returns {Painter} */
export const paintLearning =
  (which) =>
  ({ pen, width, height }, { findings }) => {
    const { claim, groups, landmarks } = findings;
    const [line, curves] = [20 * magnification(), curvesOf(findings, which)];
    const top = drawKey(pen, curves, width, line);
    const warp = landmarks ? Math.log1p : Number;
    const last = Math.max(claim.steps, curves[0].shares.length - 1);
    const x = new Scale([0, warp(last)], [1.8 * line, width - line]);
    const y = new Scale([0, 100], [height - 2.2 * line, top + 1.5 * line]);
    /** @param {number} step @param {number} share @returns {Pair} */
    const place = (step, share) => [x.pixel(warp(step)), y.pixel(100 * share)];

    drawValueAxis(pen, x, y);
    captionStyle(pen, "left");
    pen.fillText(t("percent-of-runs"), 0, top + 0.6 * line);
    captionStyle(pen, "center");
    if (!landmarks) drawBottomAxis(pen, x, y.from + 0.7 * line);
    for (const step of landmarks ?? []) pen.fillText(String(step), place(step, 0)[0], y.from + 0.7 * line);
    pen.fillText(
      t(landmarks ? "learning-step-log" : "learning-step"),
      (x.from + x.to) / 2,
      y.from + 1.7 * line,
    );

    for (const { tint, shares, bold } of curves) {
      stroke(pen, { colour: colour(tint), width: bold ? 3.5 : 1.2 }, () =>
        shares.forEach((share, step) => pen.lineTo(...place(step, share))),
      );
    }
    const marks = groups.flatMap(({ optimal_after }, index) => {
      const step = optimal_after?.all_found ?? null;
      const tint = groups.length > 1 ? TINTS[index] : "valid";
      return step === null ? [] : [{ step, tint, label: t("all-by", { letter: LETTERS[index], step }) }];
    });
    for (const share of [0, 1]) dot(pen, place(share * claim.steps, share), 7, colour("ink"));
    marks.unshift({ step: claim.steps, tint: "ink", label: t("claimed-at", claim) });
    marks.forEach(({ step, tint, label }, index) => {
      const [at, summit] = place(step, 1);
      stroke(pen, { colour: colour(tint), width: 1, dash: [4, 4] }, () =>
        segment(pen, [at, y.from], [at, summit]),
      );
      Object.assign(pen, {
        font: font(14 * magnification(), 700),
        fillStyle: colour(tint),
        textAlign: "left",
      });
      const length = pen.measureText(label).width;
      // The claim stands above the curves, and each measurement on a line of its own below their top.
      const left = index ? at + 5 : clamp(at - length / 2, 5.5 * line, width - length - 1);
      pen.fillText(label, Math.min(left, width - length), summit + (index ? index : -0.9) * line);
    });
  };

/** One contender shows all its outcomes, and several only the optimal one. @param {Findings} findings @param {"state" | "best"} which @returns {Curve[]} */
function curvesOf(findings, which) {
  const [{ groups }, outcome] = [findings, outcomeName("optimal", findings)];
  return groups.flatMap(({ learning }, index) => {
    if (!learning) return [];
    const [tint, letter] = groups.length > 1 ? [TINTS[index], `${LETTERS[index]} `] : ["valid", ""];
    const found = {
      label: letter + t("found-by-then", { outcome }),
      tint,
      shares: learning.best.optimal,
      bold: true,
    };
    const now = {
      label: letter + t("state-now", { outcome }),
      tint,
      shares: learning.state.optimal,
      bold: false,
    };
    const others = (groups.length > 1 ? [] : OUTCOMES.slice(0, -1)).map(([outcome, tint]) => ({
      label: t(which === "state" ? "state-now" : `${outcome}-so-far`, { outcome: t(outcome) }),
      tint,
      shares: learning[which][outcome],
      bold: which === "best",
    }));
    return which === "state" ? [found, now, ...others] : [found, ...others];
  });
}

/** Returns the height that it takes. @param {CanvasRenderingContext2D} pen @param {Curve[]} curves @param {number} width @param {number} line */
function drawKey(pen, curves, width, line) {
  Object.assign(pen, { font: font(13 * magnification()), textAlign: "left" });
  let [x, y] = [2, line / 2];
  for (const { label, tint, bold } of curves) {
    const length = 1.1 * line + pen.measureText(label).width;
    if (x > 2 && x + length > width) [x, y] = [2, y + 0.85 * line];
    stroke(pen, { colour: colour(tint), width: bold ? 3.5 : 1.2 }, () =>
      segment(pen, [x, y], [x + 0.8 * line, y]),
    );
    pen.fillStyle = colour(tint);
    pen.fillText(label, x + 1.1 * line, y);
    x += length + 0.6 * line;
  }
  return y + line / 2;
}
