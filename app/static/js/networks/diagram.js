/** @import { Pair, Send } from "../types.js" */
/** @import { Model } from "../live/model.js" */
import { captionStyle } from "../base/axes.js";
import { boot } from "../base/boot.js";
import { clamp, find } from "../base/dom.js";
import { offers } from "../base/offered.js";
import { Surface, arrow, circle, dot, segment, stroke } from "../base/surface.js";
import { colour, font, magnification } from "../base/theme.js";
import { t } from "../base/words.js";
import { neuronsOf, problemOf } from "./problem.js";

const MOST_WITH_NUMBERS = 5;

/** The neurons in a ring, joined by their weights. A click updates one. @param {Model} model @param {Send} send */
export function setUpDiagram(model, send) {
  /** @type {Pair[]} */
  let places = [];
  let radius = 0;
  const surface = new Surface(find("#diagram", HTMLCanvasElement), paint);
  model.watch(["map", "frame"], () => surface.paint());

  surface.canvas.onclick = (event) => {
    const [[x, y], name] = [surface.locate(event), neuronsOf(model)?.click];
    const neuron = places.findIndex(([atX, atY]) => Math.hypot(atX - x, atY - y) <= radius + 6);
    if (neuron >= 0 && name && offers("neurons"))
      send({ type: "act", action: { name, values: [0, neuron, Number(!neuronsOf(model)?.values[neuron])] } });
  };

  return surface;

  /** @param {CanvasRenderingContext2D} pen @param {number} width @param {number} height */
  function paint(pen, width, height) {
    const [network, neurons] = [problemOf(model, "network"), neuronsOf(model)];
    if (!network || !neurons) return;
    const count = network.start.length;
    radius = clamp(height / (4 + count / 2), 10, 26 * magnification());
    const margin = network.weights.some((row, neuron) => row[neuron]) ? 2.2 * radius + 12 : radius + 8;
    places = network.start.map((_, neuron) => {
      const angle = (2 * Math.PI * neuron) / count;
      const reach = height / 2 - radius - 4;
      const drop = count % 2 ? (reach * (1 - Math.cos(Math.PI / count))) / 2 : 0;
      return [
        width / 2 + Math.min(width / 2 - margin, 1.6 * reach) * Math.sin(angle),
        height / 2 - reach * Math.cos(angle) + drop,
      ];
    });
    drawWeights(pen, network.weights, width / 2);
    places.forEach((place, neuron) => {
      const on = neurons.values[neuron] >= 128;
      if (neurons.active?.[1] === neuron) dot(pen, place, radius + 5, colour("highlight"));
      dot(pen, place, radius, colour(on ? "state" : "well"));
      stroke(pen, { colour: colour("ink"), width: 2 }, () => circle(pen, place, radius));
      Object.assign(pen, {
        font: font(0.9 * radius, 700),
        textAlign: "center",
        fillStyle: colour(on ? "panel" : "ink"),
      });
      pen.fillText(String(neuron + 1), place[0], place[1] + 1);
    });
    if (boot.followed || !offers("neurons") || pen !== surface.pen) return; // an exported figure cannot be clicked
    captionStyle(pen, "left");
    pen.fillText(t("click-to-update"), 0, 10, width / 2 - radius - 8);
  }

  /** A negative weight is dashed, and one that differs from its mirror is an arrow. @param {CanvasRenderingContext2D} pen @param {number[][]} weights @param {number} middle */
  function drawWeights(pen, weights, middle) {
    const largest = Math.max(...weights.flat().map(Math.abs));
    weights.forEach((row, to) =>
      row.forEach((weight, from) => {
        const mutual = weight === weights[from][to];
        if (!weight || (mutual && from < to)) return;
        const [start, end, label] =
          from === to
            ? loop(places[to], middle, radius)
            : arrowPoints(places[from], places[to], radius, mutual ? 0 : 7);
        const style = { colour: colour("baseline"), width: 1 + (3 * Math.abs(weight)) / largest };
        stroke(pen, { ...style, dash: weight < 0 ? [6, 7] : [] }, () => {
          if (from === to) circle(pen, start, 0.6 * radius);
          else (mutual ? segment : arrow)(pen, start, end);
        });
        if (weights.length > MOST_WITH_NUMBERS) return;
        dot(pen, label, 11, colour("panel"));
        Object.assign(pen, {
          font: font(15 * magnification(), 700),
          textAlign: "center",
          fillStyle: colour("ink"),
        });
        pen.fillText(String(weight).replace("-", "−"), ...label);
      }),
    );
  }
}

/**
 * The ends of a link between two rims, shifted sideways, and where its number goes.
 * @param {Pair} from @param {Pair} to @param {number} radius @param {number} shift
 * @returns {Pair[]}
 */
function arrowPoints([x, y], [toX, toY], radius, shift) {
  const length = Math.hypot(toX - x, toY - y);
  const [alongX, alongY] = [(toX - x) / length, (toY - y) / length];
  /** @param {number} distance @returns {Pair} */
  const at = (distance) => [x + distance * alongX - shift * alongY, y + distance * alongY + shift * alongX];
  return [at(radius + 3), at(length - radius - 3), at(length * (shift ? 0.65 : 0.45))];
}

/**
 * The same for a self-connection, which lies on the outer side, clear of the links.
 * @param {Pair} place @param {number} middle of the diagram @param {number} radius
 * @returns {Pair[]}
 */
function loop([x, y], middle, radius) {
  const outward = x < middle - 1 ? -1 : 1;
  return [radius + 3, radius + 3, 2.2 * radius].map((distance) => [x + outward * distance, y]);
}
