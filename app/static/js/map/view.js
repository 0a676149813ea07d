/** @import { MapLayer, Pair } from "../types.js" */
/** @import { Model } from "../live/model.js" */
import { Surface, circle, segment, stroke } from "../base/surface.js";
import { colour, magnification } from "../base/theme.js";
import { describe, mapInWords } from "../views/description.js";
import { Camera } from "./camera.js";
import { Scene } from "./scene.js";

const MAP_LAYERS = ["tour", "edges", "ring", "forces", "marks"];

/** The map: cities, the best tour so far, and the solver's layers. */
export class MapView {
  camera = new Camera();
  /** The latest painting, for finding what is under the pointer. @type {Scene | null} */
  scene = null;
  /** @type {number | null} */
  selected = null;
  /** Where the keyboard points. @type {Pair | null} */
  cursor = null;
  /** The solver's marks are left out while a tour is drawn by hand, and during a challenge. */
  bare = false;
  concealed = false;
  /** Drawn over the solver's marks and under the cities. @type {((scene: Scene) => void)[]} */
  overlays = [];
  #framing = -1;

  /** @param {HTMLCanvasElement} canvas @param {Model} model */
  constructor(canvas, model) {
    this.model = model;
    this.surface = new Surface(canvas, (pen, width, height) => this.paint(pen, width, height));
    model.watch(["map"], () => this.#keepCitiesInSight());
    model.watch(["map", "frame", "best", "hover", "camera"], () => this.surface.paint());
  }

  /** Paint at the next frame, once, together with whatever the room has said by then. */
  request() {
    this.model.set("camera", null);
  }

  fit() {
    if (this.model.now.map) this.camera.fit(this.model.now.map);
    this.request();
  }

  /** @param {CanvasRenderingContext2D} pen @param {number} width @param {number} height */
  paint(pen, width, height) {
    const { map, frame, best, hover } = this.model.now;
    if (!map?.positions) return;
    Object.assign(this.camera, {
      width,
      height,
      margin: Math.min(26 * magnification(), width / 10, height / 10),
    });
    const scene = (this.scene = new Scene(pen, this.camera, map));
    const layers = /** @type {MapLayer[]} */ (
      frame?.layers.filter(({ layer }) => MAP_LAYERS.includes(layer)) ?? []
    );
    const bare = this.bare || this.concealed;
    scene.graticule();
    if (scene.crowded) scene.squares(2, colour("edge"));
    const cluttered = layers.some(({ layer }) => layer === "ring" || (layer === "tour" && map.count > 300));
    if (best?.tour && !cluttered && !bare)
      scene.tour(best.tour, { colour: colour("valid"), alpha: 0.22, weight: 3.2 });
    if (!bare) for (const layer of layers) scene.layer(layer);
    for (const overlay of this.overlays) overlay(scene);
    scene.cities(new Set([hover, this.selected, frame?.focus?.[0]]));
    describe(this.surface.canvas, () => mapInWords(map, bare ? undefined : frame, bare ? null : best?.tour));
    if (this.cursor) drawCursor(pen, this.cursor);
  }

  #keepCitiesInSight() {
    const { map } = this.model.now;
    if (!map?.positions) return;
    if (map.framing !== this.#framing || !this.camera.shows(map)) this.camera.fit(map);
    this.#framing = map.framing;
  }
}

/** @param {CanvasRenderingContext2D} pen @param {Pair} at */
function drawCursor(pen, [x, y]) {
  stroke(pen, { colour: colour("ink"), width: 1.5 }, () => {
    circle(pen, [x, y], 18);
    segment(pen, [x - 26, y], [x + 26, y]);
    segment(pen, [x, y - 26], [x, y + 26]);
  });
}
