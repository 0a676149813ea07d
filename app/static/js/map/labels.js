/** @import { Pair } from "../types.js" */
import { clamp } from "../base/dom.js";

/** Where a label may stand from its point, the best place first. */
const SIDES = [[0, -1], [0, 1], [1, 0], [-1, 0], [1, -1], [-1, -1], [1, 1], [-1, 1]]; // prettier-ignore

/** The room for words on one painting of the map. Each takes a box, so that none overprints another. */
export class LabelSpace {
  /** The centre, the half width and the half height of each. @type {number[][]} */
  #taken = [];

  /** @param {{width: number, height: number}} canvas */
  constructor({ width, height }) {
    this.width = width;
    this.height = height;
  }

  /** @param {Pair} centre @param {Pair} half */
  take(centre, half) {
    this.#taken.push([...centre, ...half]);
  }

  /** @param {Pair} centre @param {Pair} half */
  isFree([x, y], [across, down]) {
    return this.#taken.every(
      (box) => Math.abs(x - box[0]) >= across + box[2] || Math.abs(y - box[1]) >= down + box[3],
    );
  }

  /** The centres that a label could have, this far from a point and in sight. @param {Pair} point @param {Pair} half @param {number} gap @returns {Pair[]} */
  around([x, y], [across, down], gap) {
    return SIDES.map(([right, below]) => [
      clamp(x + right * (gap + across), across, this.width - across),
      clamp(y + below * (gap + down), down, this.height - down),
    ]);
  }

  /** Take the first of these places that is free, if any is. @param {Pair[]} centres @param {Pair} half */
  claim(centres, half) {
    const centre = centres.find((each) => this.isFree(each, half));
    if (centre) this.take(centre, half);
    return centre;
  }
}
