/** @import { CityMap, EdgesLayer, ForcesLayer, MapLayer, Numbers, Pair, RingLayer } from "../types.js" */
/** @import { Camera } from "./camera.js" */
import { captionStyle } from "../base/axes.js";
import { clamp } from "../base/dom.js";
import { Raster } from "../base/raster.js";
import { arrow, circle, dot, segment, stroke, strokeIntricate } from "../base/surface.js";
import { colour, font, magnification, roleColour, roleName } from "../base/theme.js";

const STRENGTH_LEVELS = 8; // edges of one level share a path, which is far quicker than one path each
const MOST_LABELLED = 70;
const MOST_ROUND = 1500;
const MOST_PLAIN = 300; // cities or points; more of them are drawn in quicker ways

/** @param {CityMap} map @param {number} city */
export const cityName = ({ names, count }, city) =>
  names[city] ?? (count <= 26 ? String.fromCharCode(65 + city) : String(city + 1));

/** One painting of the map: the cities as pixels, and a way to draw each kind of layer over them. */
export class Scene {
  /** @param {CanvasRenderingContext2D} pen @param {Camera} camera @param {CityMap} map */
  constructor(pen, camera, map) {
    this.pen = pen;
    this.camera = camera;
    this.map = map;
    this.pixels = camera.project(map.positions);
    /** @type {number[]} */
    this.visible = [];
    for (let city = 0; city < map.count; city++) {
      if (camera.contains(this.pixels[2 * city], this.pixels[2 * city + 1], 15)) this.visible.push(city);
    }
    const spacing = Math.min(camera.width, camera.height) / Math.sqrt(Math.max(1, this.visible.length));
    this.radius = clamp(spacing / 6.5, 1, 13 * magnification());
    this.labelled = this.visible.length <= MOST_LABELLED && this.radius >= 7.5;
    if (!this.labelled) this.radius = Math.min(this.radius, Math.max(1, spacing / 11), 5);
    this.lineWidth = clamp(spacing / 18, 1.5, 4.5);
    /** So many that they go under the lines, which they would otherwise hide. */
    this.crowded = this.visible.length > MOST_ROUND;
  }

  /** @param {number} city @returns {Pair} */
  at(city) {
    return [this.pixels[2 * city], this.pixels[2 * city + 1]];
  }

  /** The city within reach of a pixel. @param {Pair} pixel @param {number} reach */
  cityAt([x, y], reach) {
    let [nearest, gap] = [-1, Math.max(reach, this.radius + 1)];
    for (const city of this.visible) {
      const away = Math.hypot(this.pixels[2 * city] - x, this.pixels[2 * city + 1] - y);
      if (away <= gap) [nearest, gap] = [city, away];
    }
    return nearest < 0 ? null : nearest;
  }

  /** @param {MapLayer} layer */
  layer(layer) {
    if (layer.layer === "tour") this.tour(layer.order, { colour: roleColour(layer.role) });
    else if (layer.layer === "edges") this.edges(layer);
    else if (layer.layer === "ring") this.ring(layer);
    else if (layer.layer === "forces") this.forces(layer);
    else this.halos(layer.cities, roleColour(layer.role));
  }

  /**
   * @param {Numbers} order
   * @param {{colour: string, alpha?: number, dash?: number[], weight?: number, open?: boolean}} style
   */
  tour(order, { weight = 1, ...style }) {
    this.#loop(this.pixels, order, { ...style, width: this.lineWidth * weight });
  }

  /** @param {EdgesLayer} layer */
  edges({ pairs, strengths, role }) {
    const dash = ["removed", "lift", "fade", "focus"].includes(roleName(role)) ? [2, 2.2] : [];
    for (let level = strengths ? 0 : STRENGTH_LEVELS - 1; level < STRENGTH_LEVELS; level++) {
      const share = (level + 1) / STRENGTH_LEVELS;
      const width = strengths ? this.lineWidth * (0.25 + 0.75 * share) : Math.max(3, 1.25 * this.lineWidth);
      const style = { colour: roleColour(role), width, alpha: share, dash: dash.map((part) => part * width) };
      (strengths && !this.labelled ? strokeIntricate : stroke)(this.pen, style, () => {
        for (let edge = 0; 2 * edge < pairs.length; edge++) {
          if (strengths && Math.floor((strengths[edge] * STRENGTH_LEVELS) / 256) !== level) continue;
          segment(this.pen, this.at(pairs[2 * edge]), this.at(pairs[2 * edge + 1]));
        }
      });
    }
  }

  /** @param {RingLayer} layer */
  ring({ points, radius }) {
    const { pen, camera } = this;
    const [pixels, reach] = [camera.project(points), radius * camera.scale];
    const count = pixels.length / 2;
    if (this.visible.length <= 300 && reach > 1) {
      stroke(pen, { colour: colour("heat"), width: 1, alpha: this.labelled ? 0.55 : 0.25 }, () => {
        for (const city of this.visible) circle(pen, this.at(city), reach);
      });
    }
    const width = Math.min(this.lineWidth, 3);
    this.#loop(pixels, null, { colour: colour("state"), width });
    if (count > 400) return;
    pen.beginPath();
    for (let point = 0; point < count; point++)
      circle(pen, [pixels[2 * point], pixels[2 * point + 1]], width + 0.3);
    pen.fillStyle = colour("state");
    pen.fill();
  }

  /** @param {ForcesLayer} layer */
  forces({ origins, vectors, role }) {
    const from = this.camera.project(origins);
    const to = this.camera.project(Float64Array.from(origins, (value, index) => value + vectors[index]));
    stroke(
      this.pen,
      { colour: roleColour(role), width: from.length > MOST_PLAIN ? 1 : Math.min(2, this.lineWidth) },
      () => {
        for (let at = 0; at < from.length; at += 2)
          arrow(this.pen, [from[at], from[at + 1]], [to[at], to[at + 1]]);
      },
    );
  }

  /** A few stand out boldly; many would only be noise. @param {Numbers} cities @param {string} tint */
  halos(cities, tint) {
    const [width, alpha] = cities.length > 6 ? [this.labelled ? 2.5 : 1, 0.8] : [4, 1];
    stroke(this.pen, { colour: tint, width, alpha }, () => {
      for (const city of cities) circle(this.pen, this.at(city), this.radius + 1.5 + width / 2);
    });
  }

  /** Each line is labelled where it first comes into sight. */
  graticule() {
    const { pen, camera } = this;
    const lines = this.map.graticule.map(([label, points]) => ({ label, pixels: camera.project(points) }));
    for (const { pixels } of lines)
      this.#loop(pixels, null, { colour: colour("rule"), width: 1, open: true });
    captionStyle(pen, "center");
    for (const { label, pixels } of lines) {
      const at = pixels.findIndex(
        (x, index) => index % 2 === 0 && camera.contains(x - 10, pixels[index + 1], -10),
      );
      if (at >= 0) pen.fillText(label, pixels[at], pixels[at + 1]);
    }
  }

  /** Cities so small that a square on whole pixels looks like a dot. @param {number} size @param {string} tint */
  squares(size, tint) {
    const { pen, pixels, camera } = this;
    const raster = this.crowded ? new Raster(camera.width, camera.height, tint) : null;
    pen.fillStyle = tint;
    for (const city of this.visible) {
      const x = pixels[2 * city];
      const y = pixels[2 * city + 1];
      if (raster) raster.dot(x, y, Math.round(size * raster.ratio));
      else pen.fillRect(Math.round(x - size / 2), Math.round(y - size / 2), size, size);
    }
    raster?.paste(pen);
  }

  /** @param {Set<number | null | undefined>} lit */
  cities(lit) {
    const { pen, radius } = this;
    pen.fillStyle = colour("ink");
    if (this.labelled) this.visible.forEach((city) => this.#badge(city, radius, lit.has(city)));
    else if (!this.crowded && this.visible.length > MOST_PLAIN)
      this.squares(Math.max(2, Math.round(1.7 * radius)), colour("ink"));
    else if (!this.crowded) {
      pen.beginPath();
      for (const city of this.visible) circle(pen, this.at(city), radius);
      pen.fill();
    }
    for (const city of lit) {
      if (typeof city === "number" && city < this.map.count) this.#badge(city, Math.max(radius, 11), true);
    }
  }

  /** A short name goes inside the city's circle, a long one beside a dot. @param {number} city @param {number} radius @param {boolean} lit */
  #badge(city, radius, lit) {
    const { pen } = this;
    const [name, [x, y]] = [cityName(this.map, city), this.at(city)];
    const inside = name.length <= 3 && !/[^ -~]/.test(name);
    dot(pen, [x, y], inside ? radius : Math.min(radius, 5), colour(lit ? "highlight" : "panel"));
    Object.assign(pen, { strokeStyle: colour("ink"), lineWidth: 2 }).stroke();
    const size = inside
      ? radius * (name.length > 2 ? 0.85 : 1.12)
      : clamp(radius * 1.15, 11, 14 * magnification());
    Object.assign(pen, { font: font(size, 700), textAlign: "center" });
    pen.fillStyle = colour(lit && inside ? "on-highlight" : "ink");
    const label = name.length > 18 ? `${name.slice(0, 17)}…` : name;
    const half = inside ? 0 : pen.measureText(label).width / 2;
    const where = /** @type {Pair} */ (
      inside ? [x, y + 1] : [clamp(x, half, this.camera.width - half), y - size]
    );
    if (!inside)
      Object.assign(pen, { strokeStyle: colour("panel"), lineWidth: 3 }).strokeText(label, ...where);
    pen.fillText(label, ...where);
  }

  /**
   * Join points in order.
   * @param {Float64Array} pixels
   * @param {Numbers | null} order null takes them as they come
   * @param {{colour: string, width: number, alpha?: number, dash?: number[], open?: boolean}} style
   */
  #loop(pixels, order, { open = false, ...style }) {
    const { pen, camera } = this;
    const count = order ? order.length : pixels.length / 2;
    /** @param {number} stop */
    const at = (stop) => 2 * (order ? order[stop % count] : stop % count);
    if (count <= MOST_ROUND || !(pen instanceof CanvasRenderingContext2D)) {
      return (count > MOST_PLAIN && !style.alpha ? strokeIntricate : stroke)(pen, style, () => {
        for (let stop = 0; stop < count; stop++) pen.lineTo(pixels[at(stop)], pixels[at(stop) + 1]);
        if (!open) pen.closePath();
      });
    }
    const raster = new Raster(camera.width, camera.height, style.colour);
    for (let stop = Number(open); stop < count; stop++) {
      const from = at(stop + count - 1);
      const to = at(stop);
      raster.line(pixels[from], pixels[from + 1], pixels[to], pixels[to + 1]);
    }
    raster.paste(pen);
  }
}
