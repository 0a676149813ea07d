/** @import { Pair } from "../types.js" */
import { segment, stroke } from "./surface.js";
import { colour, font, magnification } from "./theme.js";

/** A linear map from values to pixels. */
export class Scale {
  /** @param {Pair} values @param {Pair} pixels */
  constructor([low, high], pixels) {
    // A flat range gets some height, so that its line is drawn in the middle.
    const slack = high - low > 1e-6 * Math.abs(high) ? 0 : Math.abs(high) / 20 || 1;
    this.low = low - slack;
    this.high = high + slack;
    this.from = pixels[0];
    this.to = pixels[1];
  }

  /** @param {number} value */
  pixel(value) {
    return this.from + ((value - this.low) / (this.high - this.low)) * (this.to - this.from);
  }

  /** @param {number} pixel */
  value(pixel) {
    return this.low + ((pixel - this.from) / (this.to - this.from)) * (this.high - this.low);
  }

  /** Round values at least `spacing` pixels apart. @param {number} spacing */
  ticks(spacing) {
    const least = ((this.high - this.low) * spacing) / Math.max(spacing, Math.abs(this.to - this.from));
    const decade = 10 ** Math.floor(Math.log10(least));
    const gap = decade * ([1, 2, 5].find((factor) => factor * decade >= least) ?? 10);
    const first = Math.ceil(this.low / gap);
    const length = Math.floor(this.high / gap) - first + 1;
    return Array.from({ length }, (_, index) => Number(((first + index) * gap).toPrecision(12)));
  }
}

/** The lowest and highest of some lists of numbers. @param {Iterable<number>[]} lists @returns {Pair} */
export function extent(lists) {
  let [low, high] = [Infinity, -Infinity];
  for (const list of lists) {
    for (const value of list) {
      if (value < low) low = value;
      if (value > high) high = value;
    }
  }
  return low <= high ? [low, high] : [0, 1];
}

const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 });

/** @param {number} value */
function tickLabel(value) {
  const size = Math.abs(value);
  if (size && (size < 1e-3 || size >= 1e15)) return value.toExponential(1);
  return (size >= 1e5 ? COMPACT.format(value) : String(value)).replace("-", "−");
}

/** @param {CanvasRenderingContext2D} pen @param {"right" | "center" | "left"} align */
export function captionStyle(pen, align) {
  Object.assign(pen, { font: font(13 * magnification()), fillStyle: colour("muted"), textAlign: align });
}

/** Grid lines with their values at the left. @param {CanvasRenderingContext2D} pen @param {Scale} x @param {Scale} y */
export function drawValueAxis(pen, x, y) {
  const ticks = y.ticks(24 * magnification());
  stroke(pen, { colour: colour("rule"), width: 1 }, () => {
    for (const tick of ticks) segment(pen, [x.from, y.pixel(tick)], [x.to, y.pixel(tick)]);
  });
  captionStyle(pen, "right");
  for (const tick of ticks) pen.fillText(tickLabel(tick), x.from - 6, y.pixel(tick), x.from - 6);
}

/** A second scale's values, at the right and in its curves' colour. @param {CanvasRenderingContext2D} pen @param {Scale} x @param {Scale} y @param {string} tint */
export function drawSecondAxis(pen, x, y, tint) {
  const size = magnification();
  captionStyle(pen, "left");
  pen.fillStyle = tint;
  for (const tick of y.ticks(20 * size))
    pen.fillText(tickLabel(tick), x.to + 9 * size, y.pixel(tick), 40 * size);
}

/** @param {CanvasRenderingContext2D} pen @param {Scale} x @param {number} baseline */
export function drawBottomAxis(pen, x, baseline) {
  captionStyle(pen, "center");
  for (const tick of x.ticks(60 * magnification())) pen.fillText(tickLabel(tick), x.pixel(tick), baseline);
}
