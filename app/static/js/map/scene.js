/** @import { CityMap, EdgesLayer, ForcesLayer, MapLayer, Numbers, Pair, RingLayer } from "../types.js" */
/** @import { Camera } from "./camera.js" */
import { captionStyle } from "../base/axes.js";
import { clamp } from "../base/dom.js";
import { Raster } from "../base/raster.js";
import { arrow, circle, dot, stroke, strokeIntricate } from "../base/surface.js";
import { colour, font, magnification, roleColour, roleName } from "../base/theme.js";
import { drawCounts, drawDiscs } from "./discs.js";
import { arcBetween } from "./globe.js";
import { LabelSpace } from "./labels.js";

const STRENGTH_LEVELS = 8; // edges of one level share a path, which is far quicker than one path each
const MOST_LABELLED = 70;
const MOST_ROUND = 1500;
const MOST_PLAIN = 300; // cities or points; more of them are drawn in quicker ways
const ARC_PIECES = 20_000; // for all the legs of one layer
const DOT_RADIUS = 5;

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
    this.labels = new LabelSpace(camera);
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

  /** @param {MapLayer} layer @param {number} [weight] of its lines, where 1 is bold */
  layer(layer, weight = 1) {
    if (layer.layer === "tour") this.tour(layer.order, { colour: roleColour(layer.role), weight });
    else if (layer.layer === "edges") this.edges(layer, weight);
    else if (layer.layer === "ring") this.ring(layer, weight);
    else if (layer.layer === "forces") this.forces(layer);
    else if (layer.layer === "discs") drawDiscs(this, layer);
    else if (layer.counts) drawCounts(this, layer.cities, layer.counts, roleColour(layer.role));
    else this.halos(layer.cities, roleColour(layer.role));
  }

  /**
   * @param {Numbers} order
   * @param {{colour: string, alpha?: number, dash?: number[], weight?: number, open?: boolean}} style
   */
  tour(order, { weight = 1, ...style }) {
    this.#loop(this.#route(this.map.positions, this.pixels, order, style.open), {
      ...style,
      width: this.lineWidth * weight,
    });
  }

  /** @param {EdgesLayer} layer @param {number} weight */
  edges({ pairs, strengths, role, bands }, weight) {
    const dash = !bands && ["removed", "lift", "fade", "focus"].includes(roleName(role)) ? [2, 2.2] : [];
    const line = weight * this.lineWidth;
    for (let level = strengths ? 0 : STRENGTH_LEVELS - 1; level < STRENGTH_LEVELS; level++) {
      const share = (level + 1) / STRENGTH_LEVELS;
      const plain = strengths ? line * (0.25 + 0.75 * share) : Math.max(3, 1.25 * line);
      // A band must show on both sides of a tour that runs along it.
      const [width, alpha] = bands ? [line * (1.2 + 4 * share), 0.12 + 0.3 * share] : [plain, share];
      const style = { colour: roleColour(role), width, alpha, dash: dash.map((part) => part * width) };
      /** @type {number[][]} */
      const legs = [];
      for (let edge = 0; 2 * edge < pairs.length; edge++) {
        if (strengths && Math.floor((strengths[edge] * STRENGTH_LEVELS) / 256) !== level) continue;
        const [from, to] = [pairs[2 * edge], pairs[2 * edge + 1]];
        const arc = this.#arc(this.map.positions, from, to, pairs.length / 2);
        legs.push([...this.at(from), ...arc, ...this.at(to)]);
      }
      if (
        legs.length > MOST_ROUND &&
        share === 1 &&
        !this.map.globe &&
        this.pen instanceof CanvasRenderingContext2D
      ) {
        const raster = new Raster(this.camera.width, this.camera.height, style.colour);
        for (const [x, y, toX, toY] of legs) raster.line(x, y, toX, toY);
        return raster.paste(this.pen);
      }
      (strengths && !bands && !this.labelled ? strokeIntricate : stroke)(this.pen, style, () => {
        for (const leg of legs) {
          this.pen.moveTo(leg[0], leg[1]);
          for (let at = 2; at < leg.length; at += 2) this.pen.lineTo(leg[at], leg[at + 1]);
        }
      });
    }
  }

  /** @param {RingLayer} layer @param {number} weight */
  ring({ points, radius }, weight) {
    const { pen, camera } = this;
    const [pixels, reach] = [camera.project(points), radius * camera.scale];
    const count = pixels.length / 2;
    if (this.visible.length <= 300 && reach > 1) {
      stroke(pen, { colour: colour("heat"), width: 1, alpha: this.labelled ? 0.55 : 0.25 }, () => {
        for (const city of this.visible) circle(pen, this.at(city), reach);
      });
    }
    const width = Math.min(weight * this.lineWidth, 3);
    this.#loop(this.#route(points, pixels, null), { colour: colour("state"), width });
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

  graticule() {
    for (const [, points] of this.map.graticule)
      this.#loop(this.camera.project(points), { colour: colour("rule"), width: 1, open: true });
  }

  /** Each line is labelled where it first comes into sight, if the cities' names have left room there. */
  graticuleLabels() {
    const { pen, camera } = this;
    captionStyle(pen, "center");
    for (const [label, points] of this.map.graticule) {
      const pixels = camera.project(points);
      const at = pixels.findIndex(
        (x, index) => index % 2 === 0 && camera.contains(x - 10, pixels[index + 1], -10),
      );
      const half = /** @type {Pair} */ ([pen.measureText(label).width / 2 + 2, 8 * magnification()]);
      const place = at >= 0 && this.labels.claim([[pixels[at], pixels[at + 1]]], half);
      if (place) pen.fillText(label, ...place);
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

  /** @param {Set<number | null | undefined>} pointedAt */
  cities(pointedAt) {
    const { pen, radius } = this;
    pen.fillStyle = colour("ink");
    if (!this.crowded && this.visible.length > MOST_PLAIN)
      this.squares(Math.max(2, Math.round(1.7 * radius)), colour("ink"));
    else if (!this.crowded && !this.labelled) {
      pen.beginPath();
      for (const city of this.visible) circle(pen, this.at(city), radius);
      pen.fill();
    }
    const lit = this.visible.filter((city) => pointedAt.has(city));
    const named = [...lit, ...(this.labelled ? this.visible.filter((city) => !pointedAt.has(city)) : [])];
    const outside = named.filter((city) => !this.#holdsName(city, named));
    for (const city of [...named].reverse()) this.#badge(city, !outside.includes(city), lit.includes(city));
    for (const city of outside) this.#nameBeside(city, lit.includes(city));
  }

  /** A short name goes inside the city's circle, unless another circle would cover it. @param {number} city @param {number[]} named */
  #holdsName(city, named) {
    const [name, [x, y]] = [cityName(this.map, city), this.at(city)];
    /** @param {number} other */
    const gap = (other) => Math.hypot(this.pixels[2 * other] - x, this.pixels[2 * other + 1] - y);
    const short = name.length <= 3 && !/[^ -~]/.test(name);
    return short && named.every((other) => other === city || gap(other) >= 1.7 * this.radius);
  }

  /** @param {number} city @param {boolean} withName @param {boolean} lit */
  #badge(city, withName, lit) {
    const { pen } = this;
    const [name, [x, y]] = [cityName(this.map, city), this.at(city)];
    const radius = withName ? Math.max(this.radius, lit ? 11 : 0) : DOT_RADIUS;
    dot(pen, [x, y], radius, colour(lit ? "highlight" : "panel"));
    Object.assign(pen, { strokeStyle: colour("ink"), lineWidth: 2 }).stroke();
    this.labels.take([x, y], [radius, radius]);
    if (!withName) return;
    Object.assign(pen, { font: font(radius * (name.length > 2 ? 0.85 : 1.12), 700), textAlign: "center" });
    pen.fillStyle = colour(lit ? "on-highlight" : "ink");
    pen.fillText(name, x, y + 1);
  }

  /** A name for which there is no room is left out, until its city is pointed at. @param {number} city @param {boolean} lit */
  #nameBeside(city, lit) {
    const { pen, labels } = this;
    const [name, size] = [cityName(this.map, city), clamp(this.radius * 1.15, 12, 14 * magnification())];
    const label = name.length > 18 ? `${name.slice(0, 17)}…` : name;
    Object.assign(pen, { font: font(size, 700), textAlign: "center", fillStyle: colour("ink") });
    const half = /** @type {Pair} */ ([pen.measureText(label).width / 2 + 2, 0.62 * size]);
    const places = labels.around(this.at(city), half, DOT_RADIUS + 1);
    const place = labels.claim(places, half) ?? (lit ? places[0] : null);
    if (!place) return;
    Object.assign(pen, { strokeStyle: colour("panel"), lineWidth: 3 }).strokeText(label, ...place);
    pen.fillText(label, ...place);
  }

  /** The pixels that a leg passes between its ends. @param {Numbers} points @param {number} from @param {number} to @param {number} legs in its layer */
  #arc(points, from, to, legs) {
    const { globe } = this.map;
    const arc = globe ? arcBetween(points, from, to, globe, Math.ceil(ARC_PIECES / legs)) : [];
    return arc.length ? this.camera.project(arc) : arc;
  }

  /**
   * The pixels of a line through points of the map.
   * @param {Numbers} points @param {Float64Array} pixels of those points
   * @param {Numbers | null} order null takes them as they come
   */
  #route(points, pixels, order, open = false) {
    const count = order ? order.length : pixels.length / 2;
    const route = [];
    for (let stop = 0; stop < count; stop++) {
      const from = order ? order[stop] : stop;
      route.push(pixels[2 * from], pixels[2 * from + 1]);
      if (!this.map.globe || (open && stop === count - 1)) continue;
      const next = (stop + 1) % count;
      route.push(...this.#arc(points, from, order ? order[next] : next, count));
    }
    return route;
  }

  /**
   * Join pixels in order.
   * @param {Numbers} pixels
   * @param {{colour: string, width: number, alpha?: number, dash?: number[], open?: boolean}} style
   */
  #loop(pixels, { open = false, ...style }) {
    const { pen, camera } = this;
    // Arcs add points to a line, but do not make it intricate.
    const count = this.map.globe ? Math.min(this.map.count, pixels.length / 2) : pixels.length / 2;
    if (count <= MOST_ROUND || !(pen instanceof CanvasRenderingContext2D)) {
      return (count > MOST_PLAIN && !style.alpha ? strokeIntricate : stroke)(pen, style, () => {
        for (let at = 0; at < pixels.length; at += 2) pen.lineTo(pixels[at], pixels[at + 1]);
        if (!open) pen.closePath();
      });
    }
    const raster = new Raster(camera.width, camera.height, style.colour);
    for (let to = open ? 2 : 0; to < pixels.length; to += 2) {
      const from = (to || pixels.length) - 2;
      raster.line(pixels[from], pixels[from + 1], pixels[to], pixels[to + 1]);
    }
    raster.paste(pen);
  }
}
