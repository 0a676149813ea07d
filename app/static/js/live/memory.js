/** @import { Command } from "../types.js" */
/** @import { Model } from "./model.js" */
import { boot } from "../base/boot.js";

/** What this tab keeps, so that it finds its room after a reload and can rebuild it after a server restart. */
export class Memory {
  /** @param {Model} model @param {string} [shelf] tells apart the rooms of one tab */
  constructor(model, shelf = location.pathname) {
    this.model = model;
    this.shelf = shelf;
    /** @type {{room: string, key: string}} */
    this.ticket = JSON.parse(sessionStorage.getItem(`${shelf} ticket`) ?? "null") ?? boot.ticket;
    sessionStorage.setItem(`${shelf} ticket`, JSON.stringify(this.ticket));
    /** @type {Command | null} */
    this.place = JSON.parse(sessionStorage.getItem(`${shelf} place`) ?? "null");
    this.problem = sessionStorage.getItem(`${shelf} problem`);
    model.watch(["problem", "run", "frame", "controls"], () => this.#note());
    addEventListener("pagehide", () => this.#store());
    document.addEventListener("visibilitychange", () => this.#store());
  }

  /** The command that rebuilds the run at its step. @returns {Command | null} */
  get snapshot() {
    if (!this.place || !this.problem) return null;
    return { ...this.place, run: Object.assign({}, this.place.run, { problem: JSON.parse(this.problem) }) };
  }

  #note() {
    const { problem, run, frame, controls } = this.model.now;
    if (!problem || !run || !frame || !controls || controls.seeking) return;
    this.problem = problem;
    this.place = { type: "open", run, step: frame.step, unit: controls.unit, speed: controls.speed };
  }

  #store() {
    if (!this.place || !this.problem) return;
    try {
      sessionStorage.setItem(`${this.shelf} problem`, this.problem);
      sessionStorage.setItem(`${this.shelf} place`, JSON.stringify(this.place));
    } catch {
      // Too large for the browser's store. The room still has it; an older run must not come back instead.
      sessionStorage.removeItem(`${this.shelf} place`);
    }
  }
}
