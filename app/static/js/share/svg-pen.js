// As much of a canvas's pen as the views use, writing SVG. So a figure is drawn by the code that draws the page.

const NAMESPACE = "http://www.w3.org/2000/svg";
/** @type {Record<string, string>} */
const ANCHORS = { left: "start", center: "middle", right: "end" };
const measuringPen = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);

/** @param {...number} numbers */
const short = (...numbers) => numbers.map((number) => Number(number.toFixed(2))).join(" ");

export class SvgPen {
  fillStyle = "#000";
  strokeStyle = "#000";
  lineWidth = 1;
  globalAlpha = 1;
  font = "";
  textAlign = "left";
  root = document.createElementNS(NAMESPACE, "svg");
  /** @type {Element} */
  #parent = this.root;
  #path = "";
  /** @type {number[]} */
  #dash = [];
  /** @type {[Element, object][]} */
  #saved = [];

  /** @param {number} width @param {number} height */
  constructor(width, height) {
    const attributes = { width, height, viewBox: short(0, 0, width, height) };
    set(this.root, { ...attributes, "stroke-linejoin": "round", "stroke-linecap": "round" });
  }

  /** Draw within a box, measuring from its corner. @param {number[]} box @param {() => void} draw */
  within([x, y, width, height], draw) {
    const outer = this.#parent;
    this.#parent = this.#add("svg", { x, y, width, height });
    draw();
    this.#parent = outer;
  }

  save() {
    const { fillStyle, strokeStyle, lineWidth, globalAlpha, font, textAlign } = this;
    this.#saved.push([this.#parent, { fillStyle, strokeStyle, lineWidth, globalAlpha, font, textAlign }]);
  }

  restore() {
    const [parent, style] = this.#saved.pop() ?? [this.#parent, {}];
    this.#parent = parent;
    Object.assign(this, style);
  }

  clip() {
    const id = `clip-${this.root.querySelectorAll("clipPath").length}`;
    const outer = this.#parent;
    this.#parent = this.#add("clipPath", { id });
    this.#add("path", { d: this.#path });
    this.#parent = outer;
    this.#parent = this.#add("g", { "clip-path": `url(#${id})` });
  }

  beginPath() {
    this.#path = "";
  }

  closePath() {
    this.#path += "Z";
  }

  /** @param {number} x @param {number} y */
  moveTo(x, y) {
    this.#path += `M${short(x, y)}`;
  }

  /** @param {number} x @param {number} y */
  lineTo(x, y) {
    this.#path += `${this.#path ? "L" : "M"}${short(x, y)}`;
  }

  /** @param {...number} points */
  quadraticCurveTo(...points) {
    this.#path += `Q${short(...points)}`;
  }

  /** Always a whole circle. @param {number} x @param {number} y @param {number} r */
  arc(x, y, r) {
    this.#path += `M${short(x + r, y)}a${short(r, r, 0, 1, 0, -2 * r, 0, r, r, 0, 1, 0, 2 * r, 0)}`;
  }

  /** @param {number} x @param {number} y @param {number} width @param {number} height */
  rect(x, y, width, height) {
    this.#path += `M${short(x, y)}h${short(width)}v${short(height)}h${short(-width)}z`;
  }

  /** @param {number} x @param {number} y @param {number} width @param {number} height @param {number} r */
  roundRect(x, y, width, height, r) {
    const [across, down] = [width - 2 * r, height - 2 * r];
    const corners = [[across, 0, r, r], [0, down, -r, r], [-across, 0, -r, -r], [0, -down, r, -r]]; // prettier-ignore
    this.moveTo(x + r, y);
    for (const [dx, dy, ...turn] of corners)
      this.#path += `l${short(dx, dy)}a${short(r, r, 0, 0, 1, ...turn)}`;
  }

  /** @param {number[]} dash */
  setLineDash(dash) {
    this.#dash = dash;
  }

  fill() {
    if (this.#path) this.#add("path", { d: this.#path, fill: this.fillStyle });
  }

  stroke() {
    if (this.#path) this.#add("path", { d: this.#path, ...this.#outline() });
  }

  /** @param {number} x @param {number} y @param {number} width @param {number} height */
  fillRect(x, y, width, height) {
    this.#add("rect", { x, y, width, height, fill: this.fillStyle });
  }

  /** @param {string} text @param {number} x @param {number} y */
  fillText(text, x, y, widest = Infinity) {
    const squeezed = widest < Infinity && this.measureText(text).width > widest;
    const fit = squeezed ? { textLength: widest, lengthAdjust: "spacingAndGlyphs" } : {};
    this.#text(text, x, y, { fill: this.fillStyle, ...fit });
  }

  /** @param {string} text @param {number} x @param {number} y */
  strokeText(text, x, y) {
    this.#text(text, x, y, this.#outline());
  }

  /** @param {string} text */
  measureText(text) {
    return Object.assign(measuringPen, { font: this.font }).measureText(text);
  }

  /** @param {HTMLCanvasElement} canvas @param {number} x @param {number} y @param {number} width @param {number} height */
  drawImage(canvas, x, y, width, height) {
    this.#add("image", { href: canvas.toDataURL(), x, y, width, height, "image-rendering": "pixelated" });
  }

  #outline() {
    const dashes = this.#dash.length ? { "stroke-dasharray": short(...this.#dash) } : {};
    return { fill: "none", stroke: this.strokeStyle, "stroke-width": this.lineWidth, ...dashes };
  }

  /** Slide programs know neither the font shorthand nor a middle baseline. @param {string} text @param {number} x @param {number} y @param {object} paint */
  #text(text, x, y, paint) {
    const [, weight, size, family] = this.font.match(/(\d+) ([\d.]+)px (.*)/s) ?? [];
    const font = { "font-weight": weight, "font-size": size, "font-family": family };
    const place = { x, y: y + 0.33 * Number(size), "text-anchor": ANCHORS[this.textAlign] };
    this.#add("text", { ...place, ...font, ...paint }).append(text);
  }

  /** @param {string} tag @param {object} attributes */
  #add(tag, attributes) {
    const element = this.#parent.appendChild(document.createElementNS(NAMESPACE, tag));
    return set(element, this.globalAlpha < 1 ? { ...attributes, opacity: this.globalAlpha } : attributes);
  }
}

/** @param {Element} element @param {object} attributes */
function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, typeof value === "number" ? short(value) : value);
  }
  return element;
}
