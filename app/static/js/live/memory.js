/** @import { Command } from "../types.js" */
/** @import { Model } from "./model.js" */
import { address, boot } from "../base/boot.js";
import { notify } from "../base/notice.js";
import { t } from "../base/words.js";

/** What this tab keeps, so that it finds its room after a reload and can rebuild it after a server restart. */
export class Memory {
  /** @param {Model} model @param {string} shelf tells apart the rooms of one tab */
  constructor(model, shelf) {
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
    const { subject, ...place } = this.place;
    const field = this.shelf === "race" || this.shelf === "experiment" ? this.shelf : "run";
    return { ...place, [field]: Object.assign({}, subject, { problem: JSON.parse(this.problem) }) };
  }

  #note() {
    const { problem, run, frame, controls } = this.model.now;
    if (!problem || !run || controls?.seeking) return;
    this.problem = problem;
    this.place = {
      type: "open",
      subject: run,
      step: frame?.step,
      unit: controls?.unit,
      speed: controls?.speed,
    };
  }

  #store() {
    if (!this.place || !this.problem) return;
    try {
      if (this.problem !== sessionStorage.getItem(`${this.shelf} problem`)) {
        sessionStorage.setItem(`${this.shelf} problem`, this.problem);
        sessionStorage.setItem(`${this.shelf} version`, String(Date.now()));
      }
      sessionStorage.setItem(`${this.shelf} place`, JSON.stringify(this.place));
    } catch {
      // Too large for the browser's store. The room still has it; an older run must not come back instead.
      sessionStorage.removeItem(`${this.shelf} place`);
    }
  }
}

/** Explore's cities in this tab, if they have changed since this page last took them. @param {string} shelf @returns {object | null} */
export function newsFromExplore(shelf) {
  const [cities, version] = ["problem", "version"].map((part) => sessionStorage.getItem(`explore ${part}`));
  if (!cities || !version || version === sessionStorage.getItem(`${shelf} took`)) return null;
  sessionStorage.setItem(`${shelf} took`, version);
  const problem = JSON.parse(cities);
  return (problem.points ?? problem.matrix)?.length > 3 ? problem : null;
}

/** Go to Explore with any run that the room hands over. @param {Model} model */
export function followHandovers(model) {
  model.watch(["handover"], () => {
    try {
      sessionStorage.setItem("handover", model.now.handover ?? "");
      location.assign(address(model.now.map?.kind === "cities" ? "" : "network"));
    } catch {
      notify(t("too-large-to-open"), true);
    }
  });
}

/** The run in the address or handed over, once: a reload should stay where the user has got to. */
export function arrivingRun() {
  const stored = location.hash.startsWith("#run=") ? location.hash : sessionStorage.getItem("handover");
  if (!stored) return null;
  history.replaceState(null, "", location.pathname + location.search);
  sessionStorage.removeItem("handover");
  return { type: "open", stored };
}
