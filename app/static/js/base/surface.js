/** @import { Pair } from "../types.js" */
/** @import { Scale } from "./axes.js" */
import { onThemeChange } from "./theme.js";

/** @typedef {(pen: CanvasRenderingContext2D, width: number, height: number) => void} Painter */

const HAIRS = [[0, -1], [0.87, 0.5], [-0.87, 0.5]]; // prettier-ignore

/** A canvas that stays sharp at any size, and is painted in CSS pixels. */
export class Surface {
  width = 0;
  height = 0;
  /** For an exported figure's axes: the x and y of the latest painting, placed in a box. @type {((box?: number[]) => Scale[] | null) | null} */
  coordinates = null;
  #requested = false;

  /** @param {HTMLCanvasElement} canvas @param {Painter} painter */
  constructor(canvas, painter) {
    this.canvas = canvas;
    this.painter = painter;
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    new ResizeObserver(([{ contentRect }]) => {
      ({ width: this.width, height: this.height } = contentRect);
      canvas.width = Math.round(this.width * devicePixelRatio);
      canvas.height = Math.round(this.height * devicePixelRatio);
      this.paint();
    }).observe(canvas);
    onThemeChange(() => this.paint());
  }

  /** Whether it is laid out, which it is not inside anything hidden. */
  get visible() {
    return this.canvas.getClientRects().length > 0;
  }

  paint() {
    const { pen, width, height } = this;
    if (!width || !height) return;
    // Back to a new context's state, as pen.reset() does from Safari 17.2 on.
    pen.restore();
    pen.save();
    pen.beginPath();
    pen.clearRect(0, 0, this.canvas.width, this.canvas.height);
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.lineJoin = pen.lineCap = "round";
    pen.textBaseline = "middle";
    this.painter(pen, width, height);
  }

  /** Paint once at the next frame, however often input asks. */
  request() {
    if (this.#requested) return;
    this.#requested = true;
    requestAnimationFrame(() => {
      this.#requested = false;
      this.paint();
    });
  }

  /** @param {MouseEvent} event @returns {Pair} */
  locate(event) {
    const { left, top } = this.canvas.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }
}

/** Add a circle to the present path. @param {CanvasRenderingContext2D} pen @param {Pair} at @param {number} radius */
export function circle(pen, [x, y], radius) {
  pen.moveTo(x + radius, y);
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

/** @param {CanvasRenderingContext2D} pen @param {Pair} at @param {number} radius @param {string} fill */
export function dot(pen, at, radius, fill) {
  pen.beginPath();
  circle(pen, at, radius);
  pen.fillStyle = fill;
  pen.fill();
}

/** @param {CanvasRenderingContext2D} pen @param {Pair} from @param {Pair} to */
export function segment(pen, from, to) {
  pen.moveTo(...from);
  pen.lineTo(...to);
}

/**
 * Stroke the path that `trace` makes.
 * @param {CanvasRenderingContext2D} pen
 * @param {{colour: string, width: number, alpha?: number, dash?: number[]}} style
 * @param {() => void} trace
 */
export function stroke(pen, { colour, width, alpha = 1, dash = [] }, trace) {
  pen.beginPath();
  trace();
  Object.assign(pen, { strokeStyle: colour, lineWidth: width, globalAlpha: alpha });
  pen.setLineDash(dash);
  pen.stroke();
  pen.setLineDash([]);
  pen.globalAlpha = 1;
}

/**
 * Like `stroke`, for an intricate line. It is built of hairlines side by side: without a graphics card,
 * one of those is drawn ten times more quickly than a wider line.
 * @param {CanvasRenderingContext2D} pen
 * @param {{colour: string, width: number, alpha?: number, dash?: number[]}} style
 * @param {() => void} trace
 */
export function strokeIntricate(pen, style, trace) {
  if (style.width <= 1 || !(pen instanceof CanvasRenderingContext2D) || pen.getTransform().a > 1)
    return stroke(pen, style, trace);
  const reach = Math.min(0.6, (style.width - 1) / 2);
  // Where the hairs overlap, they must add up to the ink of one line.
  const alpha = 1 - (1 - (style.alpha ?? 1)) ** (style.width / HAIRS.length);
  for (const [dx, dy] of HAIRS) {
    pen.save();
    pen.translate(dx * reach, dy * reach);
    stroke(pen, { ...style, width: 1, alpha }, trace);
    pen.restore();
  }
}

/** Add an arrow to the present path. @param {CanvasRenderingContext2D} pen @param {Pair} from @param {Pair} to */
export function arrow(pen, from, to) {
  segment(pen, from, to);
  arrowhead(pen, from, to);
}

/** @param {CanvasRenderingContext2D} pen @param {Pair} from @param {Pair} to */
export function arrowhead(pen, from, to) {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const [head, angle] = [Math.min(8, Math.hypot(dx, dy) / 2), Math.atan2(dy, dx)];
  for (const turn of [-0.45, 0.45]) {
    segment(pen, to, [to[0] - head * Math.cos(angle + turn), to[1] - head * Math.sin(angle + turn)]);
  }
}
