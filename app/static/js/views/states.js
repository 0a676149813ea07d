/** @import { Pair, Send, StatesLayer } from "../types.js" */
/** @import { Model } from "../live/model.js" */
import { Scale, drawValueAxis, extent } from "../base/axes.js";
import { clamp } from "../base/dom.js";
import { offers } from "../base/offered.js";
import { Surface, arrowhead, stroke } from "../base/surface.js";
import { colour, font, magnification } from "../base/theme.js";
import { t } from "../base/words.js";
import { problemOf } from "../networks/problem.js";
import { describe, statesInWords } from "./description.js";

const KEY_GAP = 8;

/** Every state of a small network at the height of its energy, with the moves between them. */
export class StatesView {
  /** @type {StatesLayer | null} */
  layer = null;
  /** @type {Pair[]} */
  #places = [];

  /** @param {HTMLCanvasElement} canvas @param {Model} model @param {Send | null} send null only watches */
  constructor(canvas, model, send) {
    this.surface = new Surface(canvas, (pen, width, height) => this.paint(pen, width, height));
    canvas.onclick = (event) => {
      const [[x, y], network] = [this.surface.locate(event), problemOf(model, "network")];
      const gaps = this.#places.map(([atX, atY]) => Math.hypot(atX - x, atY - y));
      const state = gaps.indexOf(Math.min(...gaps));
      if (!network || gaps[state] > 24 || !offers("neurons")) return;
      send?.({
        type: "problem",
        problem: { ...network, start: network.start.map((_, bit) => (state >> bit) & 1) },
      });
    };
  }

  /** @param {StatesLayer} layer */
  show(layer) {
    this.layer = layer;
    describe(this.surface.canvas, () =>
      statesInWords(layer, (state) => bits(state, Math.log2(layer.energies.length))),
    );
    this.surface.paint();
  }

  /** @param {CanvasRenderingContext2D} pen @param {number} width @param {number} height */
  paint(pen, width, height) {
    if (!this.layer) return;
    const { energies, transitions, equilibria, minima, cyclic, present } = this.layer;
    const neurons = Math.log2(energies.length);
    const type = clamp(21 - 2 * neurons, 9, 15) * magnification();
    const box = /** @type {Pair} */ ([type * (0.6 * neurons + 0.9), type * 1.6]);
    const x = new Scale([0, 1], [34, width]);
    const y = new Scale(extent([energies]), [height - 50 * magnification(), 18 * magnification()]);
    drawValueAxis(pen, x, y);
    const places = (this.#places = spread(
      Array.from(energies, (energy) => y.pixel(energy)),
      x,
      box,
    ));

    const onCycle = new Set(cyclic);
    for (let at = 0; at < transitions.length; at += 2) {
      const [from, to] = [transitions[at], transitions[at + 1]];
      const tint = from === present ? "state" : onCycle.has(from) && onCycle.has(to) ? "invalid" : "baseline";
      const style = { colour: colour(tint), width: tint === "baseline" ? 1.3 : 2.5 };
      stroke(pen, { ...style, alpha: tint === "baseline" && neurons > 4 ? 0.25 : 1 }, () =>
        link(pen, places[from], places[to], box),
      );
    }
    const [settled, lowest] = [new Set(equilibria), new Set(minima)];
    Object.assign(pen, { font: font(type, 700), textAlign: "center" });
    places.forEach((place, state) => {
      const name = bits(state, neurons);
      const rim = settled.has(state) ? "valid" : onCycle.has(state) ? "invalid" : "";
      drawState(pen, name, place, box, { rim, present: state === present, minimum: lowest.has(state) });
    });
    drawKey(pen, width, height - 11);
  }
}

/** @param {number} state @param {number} neurons */
const bits = (state, neurons) => Array.from({ length: neurons }, (_, bit) => (state >> bit) & 1).join("");

/**
 * States of about the same height stand side by side.
 * @param {number[]} heights @param {Scale} x @param {Pair} box
 * @returns {Pair[]}
 */
function spread(heights, x, [boxWidth, boxHeight]) {
  const lanes = Math.max(1, Math.min(heights.length, Math.floor((x.to - x.from) / (boxWidth + 4))));
  const lowestIn = new Array(lanes).fill(-Infinity);
  /** @type {Pair[]} */
  const places = [];
  for (const state of [...heights.keys()].sort((a, b) => heights[a] - heights[b])) {
    const wish = ((state + 0.5) * lanes) / heights.length - 0.5;
    /** @param {number} lane */
    const cost = (lane) =>
      100 * Math.max(0, lowestIn[lane] + boxHeight + 3 - heights[state]) + Math.abs(lane - wish);
    const lane = [...lowestIn.keys()].reduce((best, each) => (cost(each) < cost(best) ? each : best));
    lowestIn[lane] = heights[state];
    places[state] = [x.pixel((lane + 0.5) / lanes), heights[state]];
  }
  return places;
}

/**
 * An arrow between two states. A level one arches, over or under by its direction, to clear those between.
 * @param {CanvasRenderingContext2D} pen @param {Pair} from @param {Pair} to @param {Pair} box
 */
function link(pen, from, to, box) {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const arch = Math.abs(dy) < box[1] ? Math.sign(dx) * (box[1] + Math.abs(dx) / 5) : 0;
  const bend = /** @type {Pair} */ ([from[0] + dx / 2, from[1] + dy / 2 + arch]);
  const [start, end] = [edgeOf(from, bend, box), edgeOf(to, bend, box)];
  pen.moveTo(...start);
  pen.quadraticCurveTo(...bend, ...end);
  const back = Math.min(1, 16 / Math.hypot(bend[0] - end[0], bend[1] - end[1]));
  arrowhead(pen, [end[0] + back * (bend[0] - end[0]), end[1] + back * (bend[1] - end[1])], end);
}

/** Where the way to `toward` leaves a state's box. @param {Pair} at @param {Pair} toward @param {Pair} box @returns {Pair} */
function edgeOf([x, y], toward, [width, height]) {
  const [dx, dy] = [toward[0] - x, toward[1] - y];
  const share = Math.min(1, (width / 2 + 2) / Math.abs(dx), (height / 2 + 3) / Math.abs(dy));
  return [x + share * dx, y + share * dy];
}

/**
 * @param {CanvasRenderingContext2D} pen @param {string} name @param {Pair} at @param {Pair} box
 * @param {{rim: string, present: boolean, minimum: boolean}} marks
 */
function drawState(pen, name, [x, y], [width, height], { rim, present, minimum }) {
  pen.beginPath();
  pen.roundRect(x - width / 2, y - height / 2, width, height, 5);
  Object.assign(pen, { fillStyle: colour(present ? "state" : "panel") }).fill();
  Object.assign(pen, { strokeStyle: colour(rim || "edge"), lineWidth: rim ? 3 : 1 });
  pen.setLineDash(rim === "invalid" ? [3, 5] : []);
  pen.stroke();
  pen.setLineDash([]);
  pen.fillStyle = colour(present ? "panel" : "ink");
  pen.fillText(name, x, y + 1);
  pen.fillStyle = colour("ink");
  if (minimum) pen.fillText("▲", x, y + 0.85 * height);
}

/** @param {CanvasRenderingContext2D} pen @param {number} width @param {number} y */
function drawKey(pen, width, y) {
  const entries = [
    ["state", `■ ${t("present-state")}`],
    ["valid", `□ ${t("equilibrium")}`],
    ["ink", `▲ ${t("minimum")}`],
    ["invalid", `┅ ${t("cycle")}`],
  ];
  Object.assign(pen, { font: font(14 * magnification(), 700), textAlign: "left" });
  const lengths = entries.map(([, text]) => pen.measureText(text).width + KEY_GAP);
  const squeeze = (width + KEY_GAP) / lengths.reduce((sum, length) => sum + length);
  let x = 0;
  entries.forEach(([tint, text], index) => {
    pen.fillStyle = colour(tint);
    pen.fillText(text, x, y, squeeze * lengths[index] - KEY_GAP);
    x += squeeze * lengths[index];
  });
}
