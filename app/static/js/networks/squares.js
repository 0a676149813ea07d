/** @import { Pair } from "../types.js" */
/** @import { Surface } from "../base/surface.js" */

/** A square grid in the middle of a canvas. */
export class Squares {
  /** @param {Surface} surface @param {number} side */
  constructor({ width, height }, side) {
    this.side = side;
    this.cell = Math.min(width, height) / side;
    this.left = (width - this.cell * side) / 2;
    this.top = (height - this.cell * side) / 2;
  }

  /** @param {number} square counted row after row @returns {Pair} */
  centre(square) {
    const { side, cell } = this;
    return [this.left + cell * ((square % side) + 0.5), this.top + cell * (Math.floor(square / side) + 0.5)];
  }

  /** The square under a pixel, or -1. @param {Pair} pixel */
  at([x, y]) {
    const [column, row] = [x - this.left, y - this.top].map((offset) => Math.floor(offset / this.cell));
    return Math.min(row, column) >= 0 && Math.max(row, column) < this.side ? row * this.side + column : -1;
  }

  /** @param {CanvasRenderingContext2D} pen @param {(square: number) => string} tint @param {number} gap */
  fill(pen, tint, gap) {
    for (let square = 0; square < this.side ** 2; square++) {
      const [[x, y], size] = [this.centre(square), this.cell - gap];
      pen.fillStyle = tint(square);
      pen.fillRect(x - size / 2, y - size / 2, size, size);
    }
  }
}
