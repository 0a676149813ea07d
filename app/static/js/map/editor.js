/** @import { Pair, Send } from "../types.js" */
/** @import { MapView } from "./view.js" */
import { find } from "../base/dom.js";
import { t } from "../base/words.js";
import { cityName } from "./scene.js";

/**
 * What taps and drags on the map mean.
 * @typedef {object} MapTool
 * @property {(pixel: Pair, city: number | null) => void} tap
 * @property {(city: number, pixel: Pair, continues: boolean) => void} [drag]
 * @property {(city: number | null) => void} [remove]
 */

/** Adding, moving and deleting cities. @implements {MapTool} */
export class CityEditor {
  #count = 0;

  /** @param {MapView} view @param {Send} send */
  constructor(view, send) {
    this.view = view;
    this.send = send;
    this.button = find("#delete-city", HTMLButtonElement);
    this.button.onclick = () => this.remove(view.selected);
    view.model.watch(["map"], () => {
      const count = view.model.now.map?.count ?? 0;
      if (count !== this.#count) this.select(null);
      this.#count = count;
    });
  }

  /** @param {Pair} pixel @param {number | null} city */
  tap(pixel, city) {
    if (city === null) this.send({ type: "add-city", place: this.view.camera.place(pixel) });
    this.select(city === this.view.selected ? null : city);
  }

  /** @param {number} city @param {Pair} pixel @param {boolean} continues */
  drag(city, pixel, continues) {
    const { map } = this.view.model.now;
    if (!map || (continues && map.metric === "matrix")) return;
    const { dimensions, positions } = map;
    const present = Array.from({ length: dimensions }, (_, axis) => positions[city * dimensions + axis]);
    this.send({ type: "move-city", city, place: this.view.camera.place(pixel, present), continues });
  }

  /** @param {number | null} city */
  remove(city) {
    if (city !== null) this.send({ type: "delete-city", city });
    this.view.model.set("hover", null);
    this.select(null);
  }

  /** @param {number | null} city */
  select(city) {
    const { map } = this.view.model.now;
    this.view.selected = city;
    if (city === null && this.button.matches(":focus-visible")) this.view.surface.canvas.focus();
    this.button.hidden = city === null;
    if (map && city !== null) this.button.textContent = t("delete-city", { name: cityName(map, city) });
    this.view.request();
  }
}
