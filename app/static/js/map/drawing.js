/** @import { Pair, Send } from "../types.js" */
/** @import { MapTool } from "./editor.js" */
/** @import { MapView } from "./view.js" */
import { boot } from "../base/boot.js";
import { byId, setText } from "../base/dom.js";
import { colour } from "../base/theme.js";
import { t } from "../base/words.js";

const REACH_PIXELS = 10;

/**
 * Drawing a tour by hand: tap the cities in order, or trace through them. The room keeps and measures the
 * drawing, but a tap does not wait for it. A follower's drawing stays on the follower's page.
 * @implements {MapTool}
 */
export class TourDrawing {
  active = false;
  /** @type {number[]} */
  order = [];
  /** Tells one set of cities from another. */
  cities = "";
  /** The cities that Redo would put back, the next one last. @type {number[]} */
  #undone = [];
  #author = Math.random().toString(36).slice(2);
  #changes = 0;

  /** @param {MapView} view @param {Send} send */
  constructor(view, send) {
    this.view = view;
    this.send = send;
    view.overlays.push((scene) => {
      if (this.active && this.order.length < scene.map.count)
        scene.halos(this.order.slice(-1), colour("highlight"));
    });
    byId("draw").onclick = () => this.show(!this.active);
    byId("erase").onclick = () => this.#set([]);
    view.model.watch(["map"], () => {
      const { map } = view.model.now;
      const cities = map?.positions ? Array.prototype.join.call(map.positions) : "";
      if (cities !== this.cities) [this.order, this.#undone, this.cities] = [[], [], cities];
      this.#draw(null);
    });
    if (!boot.followed) view.model.watch(["map", "hand"], () => this.#takeFromRoom());
  }

  /** The solver's marks step aside meanwhile, so that they give nothing away. @param {boolean} active */
  show(active) {
    this.active = active;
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
  }

  /** Take off the last leg. */
  remove() {
    this.#set(this.order.slice(0, -1), [...this.#undone, ...this.order.slice(-1)]);
  }

  redo() {
    this.#set([...this.order, ...this.#undone.slice(-1)], this.#undone.slice(0, -1));
  }

  /** @param {number} city */
  #extend(city) {
    this.#set([...this.order, city]);
  }

  /** @param {number[]} order @param {number[]} [undone] */
  #set(order, undone = []) {
    [this.order, this.#undone] = [order, undone];
    this.send({ type: "hand", tour: order, shown: this.active, stamp: `${this.#author} ${++this.#changes}` });
    this.#draw(null);
  }

  #takeFromRoom() {
    const { hand } = this.view.model.now;
    if (!hand) return;
    const [author, change] = hand.stamp.split(" ");
    if (author !== this.#author) this.#undone = [];
    else if (Number(change) < this.#changes) return;
    [this.order, this.active] = [[...hand.order], hand.shown];
    this.#draw(hand.length);
  }

  /** @param {number | null} length */
  #draw(length) {
    const { view, order, active } = this;
    const count = view.model.now.map?.count ?? 0;
    view.hand = active ? { kind: "hand", order, length, tint: "ink" } : null;
    byId("draw").ariaPressed = String(active);
    byId("route").classList.toggle("drawing", active);
    setText(
      byId("drawing-caption"),
      t(order.length < count ? "drawing-hint" : "drawing-done", { done: order.length, count }),
    );
    view.request();
  }
}
