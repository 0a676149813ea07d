/** @import { Pair } from "../types.js" */
import { segment, stroke } from "./surface.js";
import { colour, font, magnification } from "./theme.js";

/** A linear map from values to pixels. */
export class Scale {
  /** @param {Pair} values @param {Pair} pixels @param {number} [flat] the relative range that counts as none */
  constructor([low, high], pixels, flat = 1e-6) {
    // A flat range gets some height, so that its line is drawn in the middle.
    const slack = high - low > flat * Math.abs(high) ? 0 : Math.abs(high) / 20 || 1;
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

const CAPTION_PIXELS = 13;
const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 });

/** @param {number} value @param {boolean} [exact] for a count, whose neighbours may differ in the last digit */
export function tickLabel(value, exact = false) {
  const size = Math.abs(value);
  if (exact && Number(value.toPrecision(4)) !== value) return String(value);
  if (size && (size < 1e-3 || size >= 1e15)) return value.toExponential(1);
  return (size >= 1e5 || (size >= 1e4 && size % 1000 === 0) ? COMPACT.format(value) : String(value)).replace(
    "-",
    "−",
  );
}

/** @param {CanvasRenderingContext2D} pen @param {"right" | "center" | "left"} align */
export function captionStyle(pen, align, pixels = CAPTION_PIXELS) {
  Object.assign(pen, { font: font(pixels * magnification()), fillStyle: colour("muted"), textAlign: align });
}

/** Grid lines with their values at the left. @param {CanvasRenderingContext2D} pen @param {Scale} x @param {Scale} y */
export function drawValueAxis(pen, x, y, pixels = CAPTION_PIXELS) {
  const spaced = (/** @type {number} */ lines) => y.ticks(lines * pixels * magnification());
  const ends = spaced(0.3).filter((_, at, all) => at === 0 || at === all.length - 1);
  // A scale cannot be read from one value.
  const ticks = [1.8, 1].map(spaced).find(({ length }) => length > 1) ?? ends;
  stroke(pen, { colour: colour("rule"), width: 1 }, () => {
    for (const tick of ticks) segment(pen, [x.from, y.pixel(tick)], [x.to, y.pixel(tick)]);
  });
  captionStyle(pen, "right", pixels);
  for (const tick of ticks) pen.fillText(tickLabel(tick), x.from - 6, y.pixel(tick), x.from - 6);
}

/** @param {CanvasRenderingContext2D} pen @param {Scale} x @param {number} baseline */
export function drawBottomAxis(pen, x, baseline) {
  captionStyle(pen, "center");
  for (const tick of x.ticks(60 * magnification())) pen.fillText(tickLabel(tick), x.pixel(tick), baseline);
}
