// An exported figure: the page's own canvases, painted again under captions that let it stand alone.
/** @import { Surface } from "../base/surface.js" */
/** @import { Model } from "../live/model.js" */
/** @import { Phrase } from "./captions.js" */
import { captionStyle, drawBottomAxis, tickLabel } from "../base/axes.js";
import { byId, make } from "../base/dom.js";
import { stroke } from "../base/surface.js";
import { colour } from "../base/theme.js";
import { headingOf, sentenceOf, titleOf, write } from "./captions.js";
import { SvgPen } from "./svg-pen.js";

export const SLIDE = { width: 960, height: 540 };
const [MARGIN, GAP] = [16, 6];
const CHART_SHARE = 0.42; // of the height, under the other panels
const GUTTER = { left: 52, bottom: 22 }; // for a map's coordinates

/** @typedef {Record<string, () => Surface | undefined>} Canvases */
/** @typedef {{model: Model, rows: Surface[][], caption: Phrase[]}} Figure */
/** @typedef {(box: number[], draw: () => void) => void} Within */

/** @param {Surface} surface @param {Model} model @returns {Figure} */
export const alone = (surface, model) => ({ model, rows: [[surface]], caption: [] });

/** One canvas by its name, or else all of them. @param {string} name @param {Canvases} canvases @param {Model} model @returns {Figure} */
export function figureOf(name, canvases, model) {
  const single = canvases[name]?.();
  if (single) return alone(single, model);
  const { chart, ...others } = canvases;
  const rows = [Object.values(others), [chart]].map((row) => row.flatMap((canvas) => canvas() ?? []));
  return { model, rows, caption: sentenceOf(byId("sentence")) };
}

/** @param {Figure} figure @param {number} scale */
export function asCanvas(figure, scale) {
  const canvas = make("canvas", { width: SLIDE.width * scale, height: SLIDE.height * scale });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(scale, scale);
  Object.assign(pen, { lineJoin: "round", lineCap: "round", textBaseline: "middle" });
  compose(pen, figure, ([x, y, width, height], draw) => {
    pen.save();
    pen.translate(x, y);
    pen.beginPath();
    pen.rect(0, 0, width, height);
    pen.clip();
    draw();
    pen.restore();
  });
  return canvas;
}

/** @param {Figure} figure @returns {Promise<Blob>} */
export const asPng = (figure) =>
  new Promise((done) => asCanvas(figure, 2).toBlob((blob) => blob && done(blob)));

/** @param {Figure} figure */
export function asSvg(figure) {
  const pen = new SvgPen(SLIDE.width, SLIDE.height);
  compose(/** @type {any} */ (pen), figure, (box, draw) => pen.within(box, draw));
  return new Blob([new XMLSerializer().serializeToString(pen.root)], { type: "image/svg+xml" });
}

/** @param {CanvasRenderingContext2D} pen @param {Figure} figure @param {Within} within */
function compose(pen, { model, rows, caption }, within) {
  const width = SLIDE.width - 2 * MARGIN;
  pen.fillStyle = colour("panel");
  pen.fillRect(0, 0, SLIDE.width, SLIDE.height);
  let top = MARGIN / 2 + write(pen, titleOf(model.now), [MARGIN, MARGIN / 2, width]) + GAP;
  // Always room for two lines, or the panels would jump about in an animation.
  const bottom = SLIDE.height - MARGIN / 2 - (caption.length ? 42 : 0);
  write(pen, caption, [MARGIN, bottom, width]);
  const heights = (rows.length > 1 ? [1 - CHART_SHARE, CHART_SHARE] : [1]).map(
    (share) => share * (bottom - top),
  );
  rows.forEach((row, index) => {
    const pitch = (width + MARGIN) / row.length;
    row.forEach((surface, at) => {
      const left = MARGIN + at * pitch;
      const used = write(pen, headingOf(surface, model.now), [left, top, pitch - MARGIN]) + GAP / 2;
      paintPanel(pen, surface, [left, top + used, pitch - MARGIN, heights[index] - used - GAP], within);
    });
    top += heights[index];
  });
}

/** @param {CanvasRenderingContext2D} pen @param {Surface} surface @param {number[]} box @param {Within} within */
function paintPanel(pen, surface, [left, top, width, height], within) {
  if (surface.coordinates?.())
    [left, width, height] = [left + GUTTER.left, width - GUTTER.left, height - GUTTER.bottom];
  within([left, top, width, height], () => surface.painter(pen, width, height));
  const [x, y] = surface.coordinates?.([left, top, width, height]) ?? [];
  if (x && y) {
    stroke(pen, { colour: colour("rule"), width: 1 }, () => pen.rect(left, top, width, height));
    drawBottomAxis(pen, x, top + height + GUTTER.bottom / 2);
    captionStyle(pen, "right");
    for (const tick of y.ticks(40)) pen.fillText(tickLabel(tick), left - GAP, y.pixel(tick), GUTTER.left);
  }
  surface.paint(); // a view remembers its last painting's geometry, which must be the page's
}
