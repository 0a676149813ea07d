/** @import { Surface } from "../base/surface.js" */
import { make } from "../base/dom.js";
import { colour, font } from "../base/theme.js";
import { SvgPen } from "./svg-pen.js";

export const SLIDE = { width: 960, height: 540 };
const [MARGIN, HEADING, LEADING] = [16, 30, 22];

/** A canvas, and where it goes on the slide. @typedef {{surface: Surface, box: number[]}} Part */
/** @typedef {{parts: Part[], caption?: Element}} Figure */
/** @typedef {(box: number[], draw: () => void) => void} Within */

/** @param {Surface} surface @returns {Figure} */
export const alone = (surface) => ({
  parts: [{ surface, box: [MARGIN, MARGIN / 2, SLIDE.width - 2 * MARGIN, SLIDE.height - 1.5 * MARGIN] }],
});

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

/** Each canvas goes under its panel's question and legend. @param {CanvasRenderingContext2D} pen @param {Figure} figure @param {Within} within */
function compose(pen, { parts, caption }, within) {
  pen.fillStyle = colour("panel");
  pen.fillRect(0, 0, SLIDE.width, SLIDE.height);
  for (const { surface, box } of parts) {
    const [left, top, width, height] = box;
    const panel = surface.canvas.closest(".panel");
    const heading = [...(panel?.querySelectorAll("h2, .legend > li") ?? [])];
    const used = HEADING - LEADING + write(pen, heading, [left, top + HEADING / 2, width], "    ");
    within([left, top + used, width, height - used], () => surface.painter(pen, width, height - used));
    surface.paint(); // a view remembers its last painting's geometry, which must be the page's
  }
  const said = [...(caption?.childNodes ?? [])].filter(
    (node) => !(node instanceof Element && node.matches(".advice")),
  );
  write(pen, said, [MARGIN, SLIDE.height - 1.8 * LEADING, SLIDE.width - 2 * MARGIN], "");
}

/**
 * Write the page's words in their colours, wrapped. Returns the height taken.
 * @param {CanvasRenderingContext2D} pen @param {Node[]} nodes @param {number[]} place @param {string} gap
 */
function write(pen, nodes, [left, top, width], gap) {
  let [x, y] = [0, 0];
  for (const node of nodes) {
    const marked = node instanceof Element;
    const fillStyle = marked ? getComputedStyle(node).color : colour("ink");
    Object.assign(pen, {
      font: font(node.nodeName === "H2" ? 18 : 16, marked ? 700 : 400),
      fillStyle,
      textAlign: "left",
    });
    const text = [...(marked ? node.childNodes : [node])].map((each) => each.textContent).join(gap && " ");
    for (const word of gap ? [text + gap] : (text.match(/\p{Script=Han}|[^\s\p{Script=Han}]+|\s+/gu) ?? [])) {
      const length = pen.measureText(word).width;
      if (x && word.trim() && x + length > width) [x, y] = [0, y + LEADING];
      pen.fillText(word.trimEnd(), left + x, top + y);
      x += length;
    }
  }
  return y + LEADING;
}
