/** @import { Curve, Pair, Send } from "../types.js" */
/** @import { Model } from "../live/model.js" */
import { clamp } from "../base/dom.js";
import { ghostWithin } from "./samples.js";

const FEWEST_STEPS = 8;
const ECHO_MILLISECONDS = 5000; // how long a window stands that the room has not confirmed
const MOST_GHOST = 2; // the axis goes on after a longer ghost, but only to this many times the run's length

/** The steps that the chart shows. The room holds a zoomed window, so followers see it too. */
export class StepWindow {
  /** @type {Pair | null} */
  #asked = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #waiting;

  /** @param {Model} model @param {Send | null} send @param {() => void} changed */
  constructor(model, send, changed) {
    this.model = model;
    this.send = send;
    this.changed = changed;
    // The room's answers to earlier turns of the wheel must not pull the chart back.
    model.watch(["controls"], () => {
      if (String(model.now.controls?.window) === String(this.#asked)) this.#stopWaiting();
    });
  }

  /** @returns {Pair | null} */
  get zoomed() {
    return this.#waiting ? this.#asked : (this.model.now.controls?.window ?? null);
  }

  /** @returns {Pair} */
  get steps() {
    return this.zoomed ?? [0, this.#whole];
  }

  get canZoomIn() {
    return this.steps[1] - this.steps[0] > FEWEST_STEPS && Boolean(this.model.now.frame?.frontier);
  }

  /**
   * @param {number} factor above 1 zooms in
   * @param {number} [anchor] the step that stays put: by default the one rewound to, or else the first shown
   */
  zoom(factor, anchor = this.#anchor) {
    if (factor > 1 && !this.canZoomIn) return;
    const [first, last] = this.steps;
    const rounded = factor > 1 ? Math.floor : Math.ceil;
    const steps = Math.max(FEWEST_STEPS, rounded((last - first) / factor));
    this.#show(anchor - ((anchor - first) * steps) / (last - first), steps);
  }

  /** @param {number} first the step to begin at */
  panTo(first) {
    if (this.zoomed) this.#show(first, this.zoomed[1] - this.zoomed[0]);
  }

  /** @param {number} share of the width */
  pan(share) {
    const [first, last] = this.steps;
    this.panTo(first + Math.sign(share) * Math.ceil(Math.abs(share) * (last - first)));
  }

  showAll() {
    this.#show(0, Infinity);
  }

  get #whole() {
    const { frame, ghost } = this.model.now;
    const [run, old] = [frame?.frontier ?? 0, lastStep(ghost ?? [])];
    const both = run ? clamp(old, run, MOST_GHOST * run) : old;
    return Math.max(1, ghostWithin(ghost?.[0], [0, both]) ? both : run);
  }

  get #anchor() {
    const [first, last] = this.steps;
    const { step, frontier } = this.model.now.frame ?? { step: 0, frontier: 0 };
    return step < frontier && step >= first && step <= last ? step : first;
  }

  #stopWaiting() {
    clearTimeout(this.#waiting);
    this.#waiting = undefined;
  }

  /** @param {number} from @param {number} steps */
  #show(from, steps) {
    const first = Math.round(clamp(from, 0, this.#whole - steps));
    this.#asked = steps < this.#whole ? [first, first + steps] : null;
    this.send?.(this.#asked ? { type: "zoom", first, steps } : { type: "zoom" });
    this.#stopWaiting();
    this.#waiting = setTimeout(() => {
      this.#stopWaiting();
      this.changed();
    }, ECHO_MILLISECONDS);
    this.changed();
  }
}

/** @param {Curve[]} curves */
const lastStep = (curves) => Math.max(0, ...curves.map(({ steps }) => steps.at(-1) ?? 0));
