// What both landscapes are drawn with.
/** @import { Pair } from "../types.js" */
/** @import { Scale } from "../base/axes.js" */
import { dot, stroke } from "../base/surface.js";
import { colour, font, magnification } from "../base/theme.js";
import { formatNumber } from "../base/words.js";

/** The height of a line of bold words, which grows with the picture. @param {number} width @param {number} height */
export const lineHeight = (width, height) =>
  Math.max(18 * magnification(), Math.min(width / 24, height / 13));

/** @param {CanvasRenderingContext2D} pen @param {Pair[]} points */
export const through = (pen, points) => points.forEach((point) => pen.lineTo(...point));

/** @param {CanvasRenderingContext2D} pen @param {Pair[]} corners @param {string} name of a colour @param {number} alpha */
export function fillShape(pen, corners, name, alpha) {
  pen.beginPath();
  through(pen, corners);
  Object.assign(pen, { fillStyle: colour(name), globalAlpha: alpha }).fill();
  pen.globalAlpha = 1;
}

/** All that lies under a line, down to `bottom`. @param {CanvasRenderingContext2D} pen @param {Pair[]} points @param {number} bottom */
export function fillGround(pen, points, bottom) {
  fillShape(pen, [...points, [points[points.length - 1][0], bottom], [points[0][0], bottom]], "edge", 0.55);
}

/** @param {CanvasRenderingContext2D} pen @param {Pair[]} points @param {number} width */
export function strokeGround(pen, points, width) {
  stroke(pen, { colour: colour("ink"), width }, () => through(pen, points));
}

/** It stands on the point, so its underside has the height. @param {CanvasRenderingContext2D} pen @param {Pair} at @param {number} radius */
export function drawBall(pen, [x, y], radius) {
  dot(pen, [x, y - radius], radius + 2, colour("panel"));
  dot(pen, [x, y - radius], radius, colour("state"));
  pen.globalAlpha = 0.6;
  dot(pen, [x - 0.33 * radius, y - 1.35 * radius], 0.26 * radius, "#fff");
  pen.globalAlpha = 1;
}

/**
 * Bold words with a rim, so that they can be read over the ground. Returns their width.
 * @param {CanvasRenderingContext2D} pen @param {string} text @param {Pair} at
 * @param {{tint: string, size: number, align?: CanvasTextAlign}} style
 */
export function label(pen, text, at, { tint, size, align = "center" }) {
  Object.assign(pen, { font: font(size, 700), textAlign: align, lineWidth: 4 });
  Object.assign(pen, { strokeStyle: colour("panel"), fillStyle: colour(tint) });
  pen.strokeText(text, ...at);
  pen.fillText(text, ...at);
  return pen.measureText(text).width;
}

/** Words in a row that ends at `right`. @param {CanvasRenderingContext2D} pen @param {[string, string][]} entries each a text and its colour @param {number} right @param {number} line */
export function drawKey(pen, entries, right, line) {
  for (const [text, tint] of [...entries].reverse())
    right -= label(pen, text, [right, 0.55 * line], { tint, size: 0.74 * line, align: "right" }) + 0.6 * line;
}

/** @param {CanvasRenderingContext2D} pen @param {string} text @param {Pair} at @param {number} line @param {CanvasTextAlign} align */
export function caption(pen, text, at, line, align, tint = "muted") {
  Object.assign(pen, { font: font(0.72 * line), fillStyle: colour(tint), textAlign: align });
  pen.fillText(text, ...at);
}

/**
 * The vertical axis: its name, and as many round values as its scale has room for.
 * @param {CanvasRenderingContext2D} pen @param {string} name @param {Scale} y @param {number} right @param {number} line
 */
export function drawHeights(pen, name, y, right, line) {
  caption(pen, name, [0, 0.55 * line], line, "left");
  let last = Infinity;
  for (const tick of y.ticks(1.2 * line)) {
    if (last - y.pixel(tick) < 1.1 * line) continue;
    last = y.pixel(tick);
    caption(pen, formatNumber(tick).replace("-", "−"), [right - 5, last], line, "right");
  }
}
