/** @import { Command, Pair } from "../types.js" */
/** @import { Model } from "../live/model.js" */
/** @import { Place, Take, Tape } from "./tape.js" */
import { Screen } from "./screen.js";
import { takeFor } from "./takes.js";

const GAP_SECONDS = 0.1; // the longest wait for steps that were not recorded
const DWELL_SECONDS = 0.55; // as in app/live/stages/player.py

/** Answers the page's commands by moving along recorded frames. It computes no step. */
export class Playback {
  #at = 0;
  #playing = false;
  #animation = 0;
  /** @type {Pair | null} */
  #window = null;

  /** @param {Model} model @param {Tape} tape @param {number | null} step instead of the take's own first */
  constructor(model, tape, step) {
    this.model = model;
    this.tape = tape;
    this.screen = new Screen(model, tape);
    this.take = tape.takes[0];
    this.#go(this.#nearest(step ?? this.take.opening));
    this.speed = this.screen.recorded.controls?.speed ?? 0;
    this.#showControls();
  }

  /** @param {Command} command */
  handle(command) {
    const here = this.take.frames[this.#at];
    /** @type {Record<string, () => void>} */
    const actions = {
      play: () => this.#play(),
      pause: () => this.#pause(),
      step: () => this.#jump(this.#next(({ count }) => count > here.count)),
      "step-back": () => this.#jump(this.#previous(here)),
      "next-minimum": () => this.#jump(this.#next(({ minimum }) => minimum)),
      finish: () => this.#jump(this.#next(() => false)),
      reset: () => this.#jump(0),
      seek: () => this.#jump(this.#nearest(Number(command.step))),
      pace: () => (this.speed = Number(command.speed ?? this.speed)),
      zoom: () => {
        const first = Number(command.first);
        this.#window = command.steps ? [first, first + Number(command.steps)] : null;
      },
      seed: () => this.#change(takeFor(this.tape.takes, this.take, command), 0),
      set: () => this.#change(takeFor(this.tape.takes, this.take, command), 0),
      landscape: () => this.#change(takeFor(this.tape.takes, this.take, command), here.step),
    };
    if (!(command.type in actions)) return;
    actions[command.type]();
    this.#showControls();
  }

  get #last() {
    return this.take.frames.length - 1;
  }

  /** The next such frame, but not past the solver's own stop. @param {(place: Place) => unknown} wanted */
  #next(wanted) {
    const found = this.take.frames.findIndex((place, at) => at > this.#at && (place.rest || wanted(place)));
    return found < 0 ? this.#last : found;
  }

  /** The first frame with the count before. @param {Place} here */
  #previous(here) {
    const earlier = this.take.frames.findLast(({ count }) => count < here.count)?.count ?? 0;
    return this.take.frames.findIndex(({ count }) => count >= earlier);
  }

  /** @param {number} step */
  #nearest(step) {
    const gaps = this.take.frames.map((place) => Math.abs(place.step - step));
    return gaps.indexOf(Math.min(...gaps));
  }

  /** @param {number} at */
  #go(at) {
    this.#at = at;
    this.screen.show(this.take, this.take.frames[at]);
  }

  /** @param {number} at */
  #jump(at) {
    this.#pause();
    this.#go(at);
  }

  /** @param {Take} take @param {number} step */
  #change(take, step) {
    [this.take, this.#window, this.screen.frontier] = [take, null, 0];
    this.#jump(this.#nearest(step));
  }

  #pause() {
    cancelAnimationFrame(this.#animation);
    this.#playing = false;
  }

  #play() {
    this.#jump(this.#at === this.#last ? 0 : this.#at);
    this.#playing = true;
    const stop = this.#next(() => false);
    let [before, spare] = [performance.now(), this.#at < stop ? this.#secondsAfter(this.#at) : 0];
    const tick = () => {
      const now = performance.now();
      // A tab that was hidden goes on from where it stood.
      spare += Math.min((now - before) / 1000, GAP_SECONDS) * 2 ** this.speed;
      before = now;
      let at = this.#at;
      for (; at < stop && spare >= this.#secondsAfter(at); at++) spare -= this.#secondsAfter(at);
      if (at !== this.#at) this.#go(at);
      if (at === stop) this.handle({ type: "pause" });
      else this.#animation = requestAnimationFrame(tick);
    };
    this.#animation = requestAnimationFrame(tick);
  }

  /** How long a frame stays, at the usual speed. @param {number} at */
  #secondsAfter(at) {
    const { frames, pace } = this.take;
    const seconds = Math.min(
      (frames[at + 1].count - frames[at].count) / pace,
      Math.max(1 / pace, GAP_SECONDS),
    );
    return seconds + (frames[at].moment ? DWELL_SECONDS : 0);
  }

  #showControls() {
    const { controls } = this.screen.recorded;
    const own = { playing: this.#playing, speed: this.speed, window: this.#window };
    if (controls) this.model.set("controls", { ...controls, ...own });
  }
}
