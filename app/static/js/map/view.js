/** @import { Pair } from "../types.js" */
/** @import { BoldTour } from "./contents.js" */
/** @import { Model } from "../live/model.js" */
import { Surface, circle, segment, stroke } from "../base/surface.js";
import { colour, magnification } from "../base/theme.js";
import { describe, mapInWords } from "../views/description.js";
import { Camera } from "./camera.js";
import { contentsOfRun, only } from "./contents.js";
import { Scene } from "./scene.js";

/** The weights of lines. A run's outcome stands out from the state in which the solver was left. */
const WEIGHTS = { pale: 3.2, outcome: 1.3, beside: 0.4 };

/** The map: cities, the best tour so far, and the solver's layers. */
export class MapView {
  camera = new Camera();
  /** The latest painting, for finding what is under the pointer. @type {Scene | null} */
  scene = null;
  /** @type {number | null} */
  selected = null;
  /** Where the keyboard points. @type {Pair | null} */
  cursor = null;
  /** While a tour is drawn by hand, the solver's marks are left out. @type {BoldTour | null} */
  hand = null;
  /** They are also left out during a challenge. */
  concealed = false;
  /** Drawn over the solver's marks and under the cities. @type {((scene: Scene) => void)[]} */
  overlays = [];
  #framing = -1;

  /** @param {HTMLCanvasElement} canvas @param {Model} model */
  constructor(canvas, model) {
    this.model = model;
    this.surface = new Surface(canvas, (pen, width, height) => this.paint(pen, width, height));
    model.watch(["map"], () => this.#keepCitiesInSight());
    this.watch(() => this.surface.paint());
  }

  get contents() {
    return this.hand || this.concealed ? only(this.hand) : contentsOfRun(this.model.now);
  }

  /** React whenever the map is painted anew. @param {() => void} react */
  watch(react) {
    this.model.watch(["map", "frame", "best", "recorded", "offer", "hand", "hover", "camera"], react);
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
    const { bold, pale, dotted, bands, state, marks } = this.contents;
    const outcome = bold && bold.kind !== "present";
    scene.graticule();
    if (scene.crowded) scene.squares(2, colour("edge"));
    for (const layer of bands) scene.layer(layer);
    // Over the bands of learned weights, one more wide line would only muddy them.
    const faint = bands.length
      ? { alpha: 0.7, weight: WEIGHTS.beside }
      : { alpha: 0.22, weight: WEIGHTS.pale };
    if (pale) scene.tour(pale, { colour: colour("valid"), ...faint });
    for (const layer of state) scene.layer(layer, outcome ? WEIGHTS.beside : 1);
    if (bold) {
      const [weight, open] = [outcome ? WEIGHTS.outcome : 1, bold.order.length < map.count];
      scene.tour(bold.order, { colour: colour(bold.tint), weight, open });
    }
    if (dotted) scene.tour(dotted, { colour: colour("valid"), dash: [0.1, 8] });
    for (const layer of marks) scene.layer(layer);
    for (const overlay of this.overlays) overlay(scene);
    // An exported picture has no pointer.
    const onPage = pen === this.surface.pen;
    scene.cities(new Set([frame?.focus?.[0], ...(onPage ? [hover, this.selected] : [])]));
    scene.graticuleLabels();
    const bare = this.hand || this.concealed;
    describe(this.surface.canvas, () => mapInWords(map, bare ? undefined : frame, bare ? null : best?.tour));
    if (this.cursor && onPage) drawCursor(pen, this.cursor);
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
