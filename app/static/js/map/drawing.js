/** @import { Pair } from "../types.js" */
/** @import { MapTool } from "./editor.js" */
/** @import { MapView } from "./view.js" */
import { byId, setText } from "../base/dom.js";
import { colour } from "../base/theme.js";
import { t } from "../base/words.js";

const REACH_PIXELS = 10;

/** Drawing a tour by hand: tap the cities in order, or trace through them. @implements {MapTool} */
export class TourDrawing {
  active = false;
  /** @type {number[]} */
  order = [];
  /** Tells one set of cities from another. */
  cities = "";

  /** @param {MapView} view @param {(tour: number[]) => void} completed */
  constructor(view, completed) {
    this.view = view;
    this.completed = completed;
    view.overlays.push((scene) => {
      if (!this.active || !this.order.length) return;
      const open = this.order.length < scene.map.count;
      scene.tour(this.order, { colour: colour("ink"), open });
      if (open) scene.halos(this.order.slice(-1), colour("highlight"));
    });
    byId("draw").onclick = () => this.show(!this.active);
    byId("erase").onclick = () => this.#set([]);
    view.model.watch(["map"], () => {
      const { map } = view.model.now;
      const cities = map?.positions ? Array.prototype.join.call(map.positions) : "";
      if (cities !== this.cities) this.#set([]);
      this.cities = cities;
    });
  }

  /** The solver's marks step aside meanwhile, so that they give nothing away. @param {boolean} active */
  show(active) {
    this.active = this.view.bare = active;
    byId("draw").ariaPressed = String(active);
    byId("route").classList.toggle("drawing", active);
    this.#set(this.order);
  }

  /** Tapping a city already visited goes back to it; tapping the last one takes it off. @param {Pair} _ @param {number | null} city */
  tap(_, city) {
    if (city === null) return;
    const [at, { length }] = [this.order.indexOf(city), this.order];
    if (at < 0) this.#extend(city);
    else if (at > 0 || length < (this.view.scene?.map.count ?? 0))
      this.#set(this.order.slice(0, Math.min(at + 1, length - 1)));
  }

  /** @param {number} from @param {Pair} pixel */
  drag(from, pixel) {
    for (const city of [from, this.view.scene?.cityAt(pixel, REACH_PIXELS) ?? from]) {
      if (!this.order.includes(city)) this.#extend(city);
    }
  }

  /** Take a whole tour, as from a file. @param {number[]} tour */
  adopt(tour) {
    this.order = tour;
    this.show(true);
    this.completed(tour);
  }

  remove() {
    this.#set(this.order.slice(0, -1));
  }

  /** @param {number} city */
  #extend(city) {
    this.#set([...this.order, city]);
    if (this.order.length === this.view.model.now.map?.count) this.completed(this.order);
  }

  /** @param {number[]} order */
  #set(order) {
    this.order = order;
    const count = this.view.model.now.map?.count ?? 0;
    setText(
      byId("drawing-caption"),
      t(order.length < count ? "drawing-hint" : "drawing-done", { done: order.length, count }),
    );
    this.view.request();
  }
}
