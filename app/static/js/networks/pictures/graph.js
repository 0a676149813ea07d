/** @import { Pair } from "../../types.js" */
/** @import { Graph, Shown } from "./types.js" */
import { clamp } from "../../base/dom.js";
import { circle, dot, segment, stroke } from "../../base/surface.js";
import { colour, font, magnification } from "../../base/theme.js";
import { share } from "./pressure.js";

const MOST_EDGES = 1500; // of more, an even sample is drawn, and every broken one up to this many
const PAINTS = ["#2f7fe0", "#f2d43d", "#2fae7c", "#a884e0", "#7fd8ea", "#9a6b43"];
const ON_PAINT = "#10151c";

/** @param {number} index */
const paintOf = (index) => PAINTS[index] ?? `hsl(${(index * 137.5) % 360} 55% 65%)`;

/** A colouring with a band for each rule's learned weight, or a cut with a ring for each threshold. */
export class GraphDrawing {
  /** @param {number} width @param {number} height @param {Graph} graph @param {Shown | null} shown */
  constructor(width, height, graph, shown) {
    this.graph = graph;
    this.shown = shown;
    this.count = graph.points.length / 2;
    this.colours = graph.colours ?? 1;
    this.radius = clamp(0.17 * Math.sqrt((width * height) / (this.count + 1)), 1.5, 15 * magnification());
    this.margin = 1.7 * this.radius + 2;
    this.span = [width - 2 * this.margin, height - 2 * this.margin];
  }

  /** @param {number} vertex @returns {Pair} */
  centre(vertex) {
    const [{ points }, { margin, span }] = [this.graph, this];
    return [margin + span[0] * points[2 * vertex], margin + span[1] * (1 - points[2 * vertex + 1])];
  }

  /** The point that is drawn at a pixel. @param {Pair} pixel */
  pointAt([x, y]) {
    const { margin, span } = this;
    return [(x - margin) / span[0], 1 - (y - margin) / span[1]].map((each) => clamp(each, 0, 1));
  }

  /** @param {Pair} pixel */
  vertexAt([x, y]) {
    let [nearest, least] = [-1, this.radius + 4];
    for (let vertex = 0; vertex < this.count; vertex++) {
      const [atX, atY] = this.centre(vertex);
      const distance = Math.hypot(atX - x, atY - y);
      if (distance <= least) [nearest, least] = [vertex, distance];
    }
    return nearest;
  }

  /** The vertex's only colour, or else the one whose slice is there. @param {Pair} pixel */
  neuronAt(pixel) {
    const vertex = this.vertexAt(pixel);
    if (vertex < 0) return -1;
    const [lit, [x, y]] = [this.#lit(vertex), this.centre(vertex)];
    const turn = (Math.atan2(pixel[1] - y, pixel[0] - x) / (2 * Math.PI) + 1) % 1;
    return vertex * this.colours + (lit.length === 1 ? lit[0] : Math.floor(turn * this.colours));
  }

  /** @param {number} neuron */
  placeOf(neuron) {
    return [...this.centre(Math.floor(neuron / this.colours)), this.radius + 2];
  }

  /** @param {CanvasRenderingContext2D} pen */
  paint(pen) {
    const edges = [...Array(this.graph.weights.length).keys()];
    const stride = Math.ceil(edges.length / MOST_EDGES);
    const sample = edges.filter((edge) => edge % stride === 0);
    if (this.graph.kind === "max-cut") this.#cut(pen, sample);
    else this.#colouring(pen, edges, sample);
    if (this.radius < 8) return;
    Object.assign(pen, { font: font(1.1 * this.radius, 700), textAlign: "center" });
    for (let vertex = 0; vertex < this.count; vertex++) {
      const [x, y] = this.centre(vertex);
      const onLit = this.graph.kind === "max-cut" ? colour("panel") : ON_PAINT;
      pen.fillStyle = this.#lit(vertex).length ? onLit : colour("ink");
      pen.fillText(this.graph.names[vertex] ?? String(vertex + 1), x, y + 1, 1.7 * this.radius);
    }
  }

  /** The colours that are on at a vertex. @param {number} vertex */
  #lit(vertex) {
    return [...Array(this.colours).keys()].filter((each) => this.shown?.on[vertex * this.colours + each]);
  }

  /** @param {CanvasRenderingContext2D} pen @param {number[]} edges @param {Parameters<typeof stroke>[1]} style */
  #edges(pen, edges, style) {
    const { ends } = this.graph;
    stroke(pen, style, () => {
      for (const edge of edges) segment(pen, this.centre(ends[2 * edge]), this.centre(ends[2 * edge + 1]));
    });
  }

  /** @param {CanvasRenderingContext2D} pen @param {number[]} edges */
  #cut(pen, edges) {
    const [{ ends }, { shown, radius }] = [this.graph, this];
    const isCut = (/** @type {number} */ edge) => shown?.on[ends[2 * edge]] !== shown?.on[ends[2 * edge + 1]];
    const [uncut, alpha] = [edges.filter((edge) => !isCut(edge)), radius < 5 ? 0.4 : 1];
    this.#edges(pen, uncut, { colour: colour("muted"), width: 1, alpha, dash: radius < 5 ? [] : [4, 5] });
    this.#edges(pen, edges.filter(isCut), {
      colour: colour("valid"),
      width: radius < 5 ? 1 : radius / 4,
      alpha,
    });
    for (let vertex = 0; vertex < this.count; vertex++) {
      const [at, pull] = [this.centre(vertex), share(3 * Math.abs(shown?.thresholds[vertex] ?? 0))];
      if (pull && radius > 3) dot(pen, at, radius * (1 + pull), colour("pull"));
      if (radius > 3) dot(pen, at, radius + 1, colour("ink"));
      dot(pen, at, radius, colour(shown?.on[vertex] ? "state" : radius > 3 ? "panel" : "ink"));
    }
  }

  /** @param {CanvasRenderingContext2D} pen @param {number[]} edges @param {number[]} sample */
  #colouring(pen, edges, sample) {
    const { shown, radius, colours, count } = this;
    /** The sum over an edge's rules. @param {ArrayLike<number> | undefined} values @param {number} edge */
    const total = (values, edge) => {
      let sum = 0;
      for (let each = 0; each < colours; each++) sum += values?.[count + edge * colours + each] ?? 0;
      return sum;
    };
    for (const edge of sample) {
      const lift = share(total(shown?.lifts, edge));
      if (lift > 0.02)
        this.#edges(pen, [edge], { colour: colour("pressure"), width: 2 + 1.4 * radius * lift, alpha: 0.8 });
    }
    this.#edges(pen, sample, { colour: colour("muted"), width: radius < 5 ? 1 : 1.5 });
    const broken = edges.filter((edge) => total(shown?.excesses, edge)).slice(0, MOST_EDGES);
    this.#edges(pen, broken, { colour: colour("invalid"), width: Math.max(1, radius / 3) });
    for (let vertex = 0; vertex < count; vertex++) this.#coloured(pen, vertex);
  }

  /** @param {CanvasRenderingContext2D} pen @param {number} vertex */
  #coloured(pen, vertex) {
    const [{ shown, radius }, at, lit] = [this, this.centre(vertex), this.#lit(vertex)];
    const lift = share(shown?.lifts[vertex] ?? 0);
    if (lift > 0.02) dot(pen, at, radius * (1.1 + lift), colour("pressure"));
    dot(pen, at, radius, lit.length ? paintOf(lit[0]) : colour("panel"));
    lit
      .slice(1)
      .forEach((each, index) => dot(pen, at, radius * (1 - (index + 1) / (lit.length + 1)), paintOf(each)));
    const broken = shown?.excesses[vertex];
    const style = { colour: colour(broken ? "invalid" : "ink"), width: broken ? radius / 3 : 1 };
    if (broken || radius > 3) stroke(pen, style, () => circle(pen, at, radius));
  }
}
