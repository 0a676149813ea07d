/** @import { Pair, Send } from "../types.js" */

/** The neuron that a canvas points at. The room is told only when that changes. */
export class Pointing {
  /** @type {Pair | null} */
  at = null;

  /** @param {Send} send */
  constructor(send) {
    this.send = send;
  }

  /** @param {Pair | null} at */
  isAt(at) {
    return String(at) === String(this.at);
  }

  /** @param {Pair | null} at */
  moveTo(at) {
    if (!this.isAt(at)) this.send({ type: "point", at });
    this.at = at;
  }
}
