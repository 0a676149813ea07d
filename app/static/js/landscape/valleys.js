// Two valleys and a ball: a network's energy along straight cuts from minimum to minimum.
/** @import { Pair } from "../types.js" */
/** @import { Ball, Ground, Well } from "./types.js" */
import { Scale, extent } from "../base/axes.js";
import { clamp } from "../base/dom.js";
import { arrow, segment, stroke } from "../base/surface.js";
import { colour } from "../base/theme.js";
import { formatNumber, t } from "../base/words.js";
import {
  caption,
  drawBall,
  drawHeights,
  drawKey,
  fillGround,
  fillShape,
  label,
  lineHeight,
  strokeGround,
  through,
} from "./drawing.js";

const FLANK = 0.55; // of the outer cuts, which is as far as their ridges
const TINTS = { start: "muted", ahead: "muted", minimum: "ink", tour: "valid", invalid: "invalid" };

/** @param {Ground} ground */
export const hasNextWell = ({ wells }) => wells.some(({ place }) => place === 1);

/** The places and energies to show: left, right, low and high. @param {Ground} ground @param {Ball} ball */
export function valleysFrame(ground, ball) {
  const left = clamp(ball.place - 0.2, -1.2, -FLANK);
  const right = hasNextWell(ground) ? 1 + FLANK : 1;
  /** @param {number} from @param {number} to */
  const between = (from, to) =>
    ground.energies.filter((_, index) => from <= ground.places[index] && ground.places[index] <= to);
  const [low] = extent([ground.span, between(left, right), [ball.energy]]);
  const [, ridge] = extent([ground.span, between(0, 1), [ball.energy]]);
  // The flanks may be cliffs, which would flatten the wells if they were shown in full.
  const [, flank] = extent([between(left, right)]);
  return [left, right, low, clamp(flank, ridge, ridge + (ridge - low) / 2)];
}

/**
 * @param {CanvasRenderingContext2D} pen @param {number} width @param {number} height
 * @param {Ground} ground @param {Ball} ball @param {number[]} frame
 */
export function paintValleys(pen, width, height, ground, ball, [left, right, low, high]) {
  const line = lineHeight(width, height);
  const [radius, bottom] = [0.72 * line, height - line];
  const x = new Scale([left, right], [2.5 * line, width]);
  const y = new Scale([low, high], [bottom - 1.6 * line, 1.1 * line + 2 * radius]);
  /** @param {Float64Array} energies @returns {Pair[]} */
  const traced = (energies) =>
    Array.from(energies, (each, at) => [x.pixel(ground.places[at]), y.pixel(each)]);
  const [now, before] = [traced(ground.energies), ground.ghost && traced(ground.ghost)];

  fillGround(pen, before ? bound(now, before, Math.max) : now, bottom);
  if (before) drawChange(pen, now, before, line);
  strokeGround(pen, now, line / 5);
  pen.fillStyle = colour("panel");
  for (const [across, down] of [[x.from, height], [width, 1.1 * line]]) pen.fillRect(0, 0, across, down); // prettier-ignore
  pen.fillRect(0, bottom, width, line);
  const axis = new Scale([y.value(bottom - line / 2), y.value(1.6 * line)], [bottom - line / 2, 1.6 * line]);
  drawHeights(pen, t("energy"), axis, x.from, line);
  /** @param {number} place */
  const index = (place) => ground.places.findIndex((each) => each > place - 1e-3);
  const sunk = y.pixel(ball.energy) > now[index(ball.place)][1] + 1.5 * radius;
  const [words, tint] = sunk ? ["round-the-ridge", "state"] : ["along-the-cuts", "muted"];
  caption(pen, t(words), [(x.from + width) / 2, height - 0.45 * line], line, "center", tint);

  for (const well of ground.wells.filter(({ place }) => left < place && place < right)) {
    const [across, floor] = now[index(well.place)];
    if (well.place !== 0 || !before)
      stroke(pen, { colour: colour("muted"), width: 1.5, dash: [1, 5] }, () =>
        segment(pen, [across, clamp(floor, line, bottom - 1.4 * line)], [across, bottom - 1.4 * line]),
      );
    label(pen, wellName(well), [Math.max(across, x.from + 1.3 * line), bottom - 0.7 * line], {
      tint: TINTS[well.kind],
      size: line,
    });
  }
  if (before && left < 0) {
    const [from, to] = [before[index(0)], now[index(0)]];
    const [word, tint] = to[1] < from[1] ? ["ground-lifted", "lift"] : ["ground-lowered", "fade"];
    if (Math.abs(to[1] - from[1]) > line / 2)
      stroke(pen, { colour: colour(tint), width: line / 4.5 }, () =>
        arrow(pen, from, [to[0], to[1] + Math.sign(from[1] - to[1]) * (line / 4)]),
      );
    drawKey(pen, [[`╌ ${t("ground-before")}`, "baseline"], [`■ ${t(word)}`, tint]], width - 2, line); // prettier-ignore
  }
  drawBall(pen, [x.pixel(ball.place), y.pixel(ball.energy)], radius);
}

/** @param {Pair[]} one @param {Pair[]} other @param {(a: number, b: number) => number} pick @returns {Pair[]} */
const bound = (one, other, pick) => one.map(([x, y], index) => [x, pick(y, other[index][1])]);

/** The ground that learning has added, and that which has faded. @param {CanvasRenderingContext2D} pen @param {Pair[]} now @param {Pair[]} before @param {number} line */
function drawChange(pen, now, before, line) {
  const lower = bound(now, before, Math.max).reverse();
  fillShape(pen, [...now, ...lower], "lift", 0.42);
  fillShape(pen, [...before, ...lower], "fade", 0.15);
  stroke(pen, { colour: colour("baseline"), width: line / 6, dash: [line / 3, line / 3] }, () =>
    through(pen, before),
  );
}

/** @param {Well} well */
function wellName({ kind, length }) {
  if (length !== null) return formatNumber(length);
  return t(kind === "invalid" ? "no-tour" : kind === "minimum" ? kind : `well-${kind}`);
}

/** @param {Ground} ground @param {Ball} ball */
export function valleysInWords({ wells }, { energy }) {
  const names = wells.filter(({ kind }) => kind !== "start").map(wellName);
  return t("valleys-in-words", { energy: formatNumber(energy), wells: names.join(", ") || t("none") });
}
