/** @import { CityMap, Numbers, Pair } from "../types.js" */
import { extent } from "../base/axes.js";
import { clamp } from "../base/dom.js";
import { outline } from "./globe.js";

const ZOOM = { least: 0.05, most: 1e5 };

/** From map coordinates to pixels. Both axes have one scale, so that distances look as they are. */
export class Camera {
  centre = [0.5, 0.5, 0];
  span = [1, 1];
  zoom = 1;
  dimensions = 2;
  yaw = 0;
  pitch = 0;
  width = 1;
  height = 1;
  margin = 30;

  /** Pixels to one unit of the map. */
  get scale() {
    const room = [this.width, this.height].map((side) => Math.max(side / 2, side - 2 * this.margin));
    return this.zoom * Math.min(room[0] / this.span[0], room[1] / this.span[1]);
  }

  /** The directions, on the map, of the screen's right and up. */
  get axes() {
    const { yaw, pitch } = this;
    const [sin, cos] = [Math.sin, Math.cos];
    return [
      [cos(yaw), 0, sin(yaw)],
      [sin(pitch) * sin(yaw), cos(pitch), -sin(pitch) * cos(yaw)],
    ];
  }

  /** @param {CityMap} map */
  fit(map) {
    const [{ dimensions, count }, points] = [map, outline(map)];
    const length = points.length / dimensions;
    const ranges = [0, 1, 2].map((axis) => {
      if (axis >= dimensions) return [0, 0];
      return extent([Array.from({ length }, (_, point) => points[point * dimensions + axis])]);
    });
    const sides = ranges.map(([low, high]) => high - low);
    const diagonal = Math.hypot(...sides) || 1;
    this.centre = ranges.map(([low, high]) => (low + high) / 2);
    const turnable = dimensions === 3;
    this.span = sides.map((side) => (turnable || count < 2 ? diagonal : Math.max(side, diagonal / 100)));
    if (turnable !== (this.dimensions === 3)) [this.yaw, this.pitch] = turnable ? [0.5, 0.35] : [0, 0];
    [this.zoom, this.dimensions] = [1, dimensions];
  }

  /** Whether enough of these cities is in sight to go on without refitting. @param {CityMap} map */
  shows({ positions, dimensions, count }) {
    if (dimensions !== this.dimensions) return false;
    const pixels = this.project(positions);
    const [low, high] = extent([pixels.filter((_, index) => index % 2 === 0)]);
    const speck =
      count > 3 && high - low < 4 && pixels.every((at, index) => Math.abs(at - pixels[index % 2]) < 4);
    const visible = pixels.some((x, at) => at % 2 === 0 && this.contains(x, pixels[at + 1]));
    return !count || (visible && !speck);
  }

  /** @param {number} x @param {number} y */
  contains(x, y, slack = 0) {
    return x >= -slack && y >= -slack && x <= this.width + slack && y <= this.height + slack;
  }

  /** Points, end to end, as x and y pixels, end to end. @param {Numbers} points */
  project(points) {
    const { dimensions, centre, scale } = this;
    const [right, up] = this.axes;
    const pixels = new Float64Array((2 * points.length) / dimensions);
    for (let from = 0, to = 0; from < points.length; from += dimensions, to += 2) {
      const x = points[from] - centre[0];
      const y = points[from + 1] - centre[1];
      const z = dimensions === 3 ? points[from + 2] - centre[2] : 0;
      pixels[to] = this.width / 2 + scale * (x * right[0] + z * right[2]);
      pixels[to + 1] = this.height / 2 - scale * (x * up[0] + y * up[1] + z * up[2]);
    }
    return pixels;
  }

  /**
   * The place under a pixel, as deep into the screen as `beside`, with no more digits than a pixel is worth.
   * @param {Pair} pixel
   * @param {number[]} [beside]
   */
  place([x, y], beside = this.centre.slice(0, this.dimensions)) {
    const [fromX, fromY] = this.project(beside);
    const digits = clamp(Math.ceil(Math.log10(this.scale)), 0, 100);
    return this.#shifted(beside, x - fromX, y - fromY).map((value) => Number(value.toFixed(digits)));
  }

  /** @param {number} dx @param {number} dy */
  pan(dx, dy) {
    this.centre = this.#shifted(this.centre, -dx, -dy);
  }

  /** @param {number} dx @param {number} dy */
  turn(dx, dy) {
    this.yaw += dx / 120;
    this.pitch = clamp(this.pitch + dy / 120, -Math.PI / 2, Math.PI / 2);
  }

  /** Zoom, keeping what is under a pixel there. @param {number} factor @param {Pair} [pixel] */
  zoomAt(factor, [x, y] = [this.width / 2, this.height / 2]) {
    const [dx, dy] = [x - this.width / 2, y - this.height / 2];
    this.pan(-dx, -dy);
    this.zoom = clamp(this.zoom * factor, ZOOM.least, ZOOM.most);
    this.pan(dx, dy);
  }

  /** @param {number[]} point @param {number} dx @param {number} dy */
  #shifted(point, dx, dy) {
    const [right, up] = this.axes;
    return point.map((value, axis) => value + (dx * right[axis] - dy * up[axis]) / this.scale);
  }
}
