/** @import { Controls, CurvePoints, Frame } from "../types.js" */
/** @import { Model } from "../live/model.js" */
/** @import { Place, Take, Tape } from "./tape.js" */

/** Gives the model a frame's topics, as a room would. */
export class Screen {
  /** The furthest step that the reader has reached, where the curves end. */
  frontier = 0;
  /** @type {Set<number>} */
  #packets = new Set();
  /** The recorded topics that playback amends. @type {{frame?: Frame, controls?: Controls, curves?: CurvePoints}} */
  #recorded = {};
  #charted = "";

  /** @param {Model} model @param {Tape} tape */
  constructor(model, tape) {
    this.model = model;
    this.tape = tape;
  }

  get recorded() {
    return this.#recorded;
  }

  /** @param {Take} take @param {Place} place */
  show(take, place) {
    const frontier = (this.frontier = Math.max(this.frontier, place.step));
    const charts = take.curves.filter(([step]) => step >= frontier).map(([, number]) => number);
    const packets = [...take.whole, ...charts.slice(0, 1), ...place.packets];
    for (const number of packets.filter((each) => !this.#packets.has(each))) {
      const [topic, body] = this.tape.packet(number);
      if (["frame", "controls", "curves"].includes(topic)) Object.assign(this.#recorded, { [topic]: body });
      else this.model.set(topic, body);
    }
    this.#packets = new Set(packets);
    const { frame, curves } = this.#recorded;
    const last = take.frames[take.frames.length - 1];
    if (frame) this.model.set("frame", { ...frame, frontier, ended: place === last });
    const charted = `${charts[0]} ${frontier}`;
    if (curves && charted !== this.#charted) this.model.set("curves", until(curves, frontier));
    this.#charted = charted;
  }
}

/** @param {CurvePoints} points @param {number} last step @returns {CurvePoints} */
function until({ sizes, steps, values, roles }, last) {
  let start = 0;
  const kept = sizes.map((size) => {
    const indices = Array.from({ length: size }, (_, offset) => start + offset);
    start += size;
    return indices.filter((at) => steps[at] <= last);
  });
  const indices = kept.flat();
  const [keptSteps, keptValues, keptRoles] = [steps, values, roles].map((all) =>
    indices.map((at) => all[at]),
  );
  const keptSizes = kept.map(({ length }) => length);
  return { whole: true, sizes: keptSizes, steps: keptSteps, values: keptValues, roles: keptRoles };
}
