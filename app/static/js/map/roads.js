/** @import { Pair, Send } from "../types.js" */
/** @import { MapView } from "./view.js" */
import { clamp } from "../base/dom.js";
import { Pointing } from "../base/pointing.js";

const REACH_PIXELS = 7;

/** Where the roads are neurons, pointing at one asks for its sum. @param {MapView} view @param {Send} send */
export function pointAtRoads(view, send) {
  const { surface } = view;
  const pointing = new Pointing(send);
  /** @param {Pair | null} at */
  const point = (at) => {
    pointing.moveTo(at);
    surface.canvas.classList.toggle("on-a-road", Boolean(at));
  };
  surface.canvas.addEventListener("pointermove", (event) => {
    if (event.pointerType !== "touch") point(event.buttons ? null : roadAt(view, surface.locate(event)));
  });
  surface.canvas.addEventListener("pointerleave", () => point(null));
}

/** @param {MapView} view @param {Pair} pixel @returns {Pair | null} */
function roadAt({ scene, model, hand, concealed }, pixel) {
  if (!scene || hand || concealed || scene.cityAt(pixel, REACH_PIXELS) !== null) return null;
  let [nearest, gap] = [/** @type {Pair | null} */ (null), REACH_PIXELS];
  for (const layer of model.now.frame?.layers ?? []) {
    if (layer.layer !== "edges" || !layer.neurons) continue;
    for (let at = 0; at < layer.pairs.length; at += 2) {
      const [from, to] = [layer.pairs[at], layer.pairs[at + 1]];
      const away = gapTo(scene.at(from), scene.at(to), pixel);
      if (away <= gap) [nearest, gap] = [[from, to], away];
    }
  }
  return nearest;
}

/** From a segment to a point. @param {Pair} from @param {Pair} to @param {Pair} point */
function gapTo([x, y], [toX, toY], [pointX, pointY]) {
  const [dx, dy] = [toX - x, toY - y];
  const along = clamp(((pointX - x) * dx + (pointY - y) * dy) / (dx * dx + dy * dy || 1), 0, 1);
  return Math.hypot(x + along * dx - pointX, y + along * dy - pointY);
}
