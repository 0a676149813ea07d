/** @import { Pair } from "../types.js" */

/** A square grid in the middle of a canvas. */
export class Squares {
  /** @param {{width: number, height: number}} room @param {number} side */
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

  /** The squares under a square brush that moves straight. @param {Pair} from @param {Pair} to @param {number} width in squares */
  swept([x, y], [toX, toY], width) {
    const steps = Math.ceil((4 * Math.hypot(toX - x, toY - y)) / this.cell) || 1;
    const offsets = Array.from({ length: width }, (_, index) => (index - (width - 1) / 2) * this.cell);
    const squares = Array.from({ length: steps + 1 }, (_, step) => {
      const [atX, atY] = [x + ((toX - x) * step) / steps, y + ((toY - y) * step) / steps];
      // A quarter-pixel aside, so that a stroke along the squares' centres does not waver between two rows.
      return offsets.flatMap((dx) => offsets.map((dy) => this.at([atX + dx + 0.25, atY + dy + 0.25])));
    });
    return squares.flat().filter((square) => square >= 0);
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
