/** @import { Command } from "../types.js" */
/** @import { Model } from "./model.js" */
import { address, boot } from "../base/boot.js";
import { notify } from "../base/notice.js";
import { kept, recall } from "../base/storage.js";
import { t } from "../base/words.js";
import { linkedView } from "../share/view.js";

/** What this tab keeps, so that it can rebuild its room after a server restart. */
export class Memory {
  /** @param {Model} model @param {string} shelf tells apart the rooms of one tab */
  constructor(model, shelf) {
    this.model = model;
    this.shelf = shelf;
    /** @type {Command | null} */
    this.place = recall(`${shelf} place`);
    this.problem = kept.getItem(`${shelf} problem`);
    model.watch(["problem", "run", "frame", "controls", "stored", "hand"], () => this.#note());
    /** @type {object[]} */
    this.rounds = recall(`${shelf} rounds`) ?? [];
    // A new room has none until it is sent these.
    model.watch(["rounds"], () => model.now.rounds?.length && (this.rounds = model.now.rounds));
    addEventListener("pagehide", () => this.#store());
    document.addEventListener("visibilitychange", () => this.#store());
  }

  /** The commands that rebuild the room. @returns {Command[] | null} */
  get restoring() {
    if (!this.place || !this.problem) return null;
    const { subject, drawn, ...place } = this.place;
    const field = this.shelf.match(/race|experiment/)?.[0] ?? "run";
    const open = { ...place, [field]: Object.assign({}, subject, { problem: JSON.parse(this.problem) }) };
    return drawn ? [open, /** @type {Command} */ (drawn)] : [open];
  }

  /** The commands that give a new room the challenge's boards, whichever run it opens. @returns {Command[]} */
  get boards() {
    return this.rounds.length ? [{ type: "rounds", rounds: this.rounds }] : [];
  }

  #note() {
    const { problem, run, frame, controls, hand } = this.model.now;
    if (!problem || !run || controls?.seeking) return;
    this.problem = problem;
    this.place = {
      type: "open",
      subject: run,
      stored: this.model.now.stored ?? undefined,
      drawn: hand && { type: "hand", tour: [...hand.order], shown: hand.shown },
      step: frame?.step,
      given: controls?.given,
      unit: controls?.unit,
      speed: controls?.speed,
    };
  }

  #store() {
    this.#storeRun();
    try {
      if (this.rounds.length) kept.setItem(`${this.shelf} rounds`, JSON.stringify(this.rounds));
    } catch {
      notify(t("boards-too-large"), true);
    }
  }

  #storeRun() {
    if (!this.place || !this.problem) return;
    try {
      if (this.problem !== kept.getItem(`${this.shelf} problem`)) {
        kept.setItem(`${this.shelf} problem`, this.problem);
        kept.setItem(`${this.shelf} version`, String(Date.now()));
      }
      kept.setItem(`${this.shelf} place`, JSON.stringify(this.place));
    } catch {
      // Too large for the browser's store. The room still has it; an older run must not come back instead.
      kept.removeItem(`${this.shelf} place`);
    }
  }
}

/** Explore's cities in this tab, if they have changed since this page last took them. @param {string} shelf @returns {object | null} */
export function newsFromExplore(shelf) {
  const [cities, version] = ["problem", "version"].map((part) => kept.getItem(`explore ${part}`));
  if (!cities || !version || version === kept.getItem(`${shelf} took`)) return null;
  kept.setItem(`${shelf} took`, version);
  const problem = JSON.parse(cities);
  return (problem.points ?? problem.matrix)?.length > 3 ? problem : null;
}

/** Go to Explore with any run that the room hands over. @param {Model} model */
export function followHandovers(model) {
  model.watch(["handover"], () => {
    try {
      kept.setItem("handover", model.now.handover ?? "");
      location.assign(address(model.now.map?.kind === "cities" ? "" : "network"));
    } catch {
      notify(t("too-large-to-open"), true);
    }
  });
}

/** The run in the address or handed over, once: a reload should stay where the user has got to. */
export function arrivingRun() {
  const stored = location.hash.startsWith("#run=") ? location.hash : kept.getItem("handover");
  if (!stored) return null;
  if (boot.embedded === null) history.replaceState(null, "", location.pathname + location.search);
  kept.removeItem("handover");
  const { unit, speed } = linkedView(stored);
  return { type: "open", stored, unit, speed };
}
