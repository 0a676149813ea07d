/** @import { Line, Pair, PlotLayer } from "../types.js" */
import { Scale, captionStyle, drawBottomAxis, drawValueAxis, extent } from "../base/axes.js";
import { Surface, dot, stroke } from "../base/surface.js";
import { colour, font, magnification, roleColour, roleName } from "../base/theme.js";
import { t } from "../base/words.js";
import { describe, plotInWords } from "./description.js";

/** A small graph: lines, dots, and a ball for the present state. */
export class PlotView {
  /** @type {PlotLayer | null} */
  layer = null;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.surface = new Surface(
      canvas,
      (pen, width, height) => this.layer && paintPlot(pen, width, height, this.layer),
    );
  }

  /** @param {PlotLayer} layer */
  show(layer) {
    this.layer = layer;
    describe(this.surface.canvas, () => plotInWords(layer));
    this.surface.paint();
  }
}

/** @param {CanvasRenderingContext2D} pen @param {number} width @param {number} height @param {Pick<PlotLayer, "lines" | "x_label" | "y_label">} plot */
export function paintPlot(pen, width, height, { lines, x_label, y_label }) {
  const line = 18 * magnification();
  const top = drawLegend(pen, lines, width, line);
  const x = new Scale(extent(lines.map((each) => each.x)), [2.7 * line, width - line]);
  const y = new Scale(extent(lines.map((each) => each.y)), [height - 2.6 * line, top + 1.9 * line]);
  drawValueAxis(pen, x, y);
  drawBottomAxis(pen, x, height - 1.6 * line);
  pen.fillText(t(x_label), (x.from + x.to) / 2, height - 0.55 * line, width);
  captionStyle(pen, "left");
  pen.fillText(t(y_label), 0, top + 0.6 * line);
  for (const each of lines) {
    const points = Array.from(
      each.x,
      (at, index) => /** @type {Pair} */ ([x.pixel(at), y.pixel(each.y[index])]),
    );
    drawLine(pen, each, points);
  }
}

/** @param {CanvasRenderingContext2D} pen @param {Line} line @param {Pair[]} points */
function drawLine(pen, { role, style }, points) {
  const tint = roleColour(role);
  if (style === "line") {
    const dash = roleName(role) === "baseline" ? [6, 6] : [];
    const width = roleName(role) === "lift" ? 7 : 3; // at a lift, the present ground lies right on top of it
    stroke(pen, { colour: tint, width, dash }, () => points.forEach((point) => pen.lineTo(...point)));
  } else if (style === "ball") {
    for (const point of points) {
      dot(pen, point, 11, colour("panel"));
      dot(pen, point, 9, tint);
    }
  } else if (points.length < 200) points.forEach((point) => dot(pen, point, 3.5, tint));
  else {
    pen.fillStyle = tint;
    for (const [x, y] of points) pen.fillRect(x - 1, y - 1, 2, 2);
  }
}

/** Returns the height that it takes. @param {CanvasRenderingContext2D} pen @param {Line[]} lines @param {number} width @param {number} leading */
function drawLegend(pen, lines, width, leading) {
  Object.assign(pen, { font: font(14 * magnification(), 700), textAlign: "left" });
  let [x, y] = [0, leading / 2];
  for (const { label, role, style } of new Map(lines.map((line) => [line.label, line])).values()) {
    const text = `${style === "line" ? "━" : "●"} ${t(label)}`;
    const length = pen.measureText(text).width;
    if (x && x + length > width) [x, y] = [0, y + leading];
    pen.fillStyle = roleColour(role);
    pen.fillText(text, x, y, width);
    x += length + leading;
  }
  return y + leading / 2;
}
