/** @import { Curve, CurvePoints, Topics } from "../types.js" */
import { onNextFrame } from "./next-frame.js";

// For those who ask for reduced motion, a playing run is shown as two stills a second.
const REDUCED_MOTION = matchMedia("(prefers-reduced-motion: reduce)");
const STILL_MILLISECONDS = 500;

/** The latest of everything that the room has said. Views watch topics, and are told once a frame. */
export class Model {
  /** @type {Partial<Topics>} */
  now = {};
  /** @type {Set<string>} */
  #changed = new Set();
  /** @type {{topics: (keyof Topics)[], react: () => void}[]} */
  #watchers = [];
  #toldAt = 0;

  /** @param {(keyof Topics)[]} topics @param {() => void} react */
  watch(topics, react) {
    this.#watchers.push({ topics, react });
  }

  /** @param {string} topic @param {any} body */
  set(topic, body) {
    if (topic === "curves") body = extended(this.now.curves, body);
    if (topic === "ghost") body = body && extended([], body);
    if (topic === "excerpt") body = body && { ...body, curves: extended([], body.curves) };
    Object.assign(this.now, { [topic]: body });
    if (!this.#changed.size) onNextFrame(this.#tellWhenDue);
    this.#changed.add(topic);
  }

  /** Resolves once the views have drawn a state for which this holds. @param {() => boolean} holds */
  async until(holds) {
    do await new Promise(requestAnimationFrame);
    while (!holds() || this.#changed.size);
  }

  /** @param {number} now */
  #tellWhenDue = (now) => {
    const urgent =
      !REDUCED_MOTION.matches ||
      !this.now.controls?.playing ||
      this.#changed.has("controls") ||
      this.#changed.has("camera");
    if (!urgent && now < this.#toldAt + STILL_MILLISECONDS) return void onNextFrame(this.#tellWhenDue);
    this.#toldAt = now;
    this.tell();
  };

  /** Let the views draw what has changed, now. */
  tell() {
    const changed = this.#changed;
    this.#changed = new Set();
    for (const { topics, react } of this.#watchers) if (topics.some((topic) => changed.has(topic))) react();
  }
}

/** @param {Curve[] | undefined} known @param {CurvePoints} points @returns {Curve[]} */
function extended(known, { whole, sizes, steps, values, roles }) {
  let at = 0;
  return sizes.map((size, series) => {
    const curve = (!whole && known?.[series]) || { steps: [], values: [], roles: [] };
    for (const end = at + size; at < end; at++) {
      curve.steps.push(steps[at]);
      curve.values.push(values[at]);
      curve.roles.push(roles[at]);
    }
    return curve;
  });
}
