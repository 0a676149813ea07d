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

/** @param {any} problem */
const isComparable = (problem) =>
  problem.kind === "cities"
    ? (problem.points ?? problem.matrix)?.length > 3
    : !["network", "patterns"].includes(problem.kind);

/** The latest problem on Explore or Networks in this tab that this page has not yet taken. @param {string} shelf @returns {object | null} */
export function changedProblem(shelf) {
  const news = ["explore", "network"].flatMap((page) => {
    const [problem, version] = ["problem", "version"].map((part) => kept.getItem(`${page} ${part}`));
    if (!problem || !version || version === kept.getItem(`${shelf} took ${page}`)) return [];
    kept.setItem(`${shelf} took ${page}`, version);
    return [{ problem: JSON.parse(problem), version: Number(version) }];
  });
  news.sort((a, b) => b.version - a.version);
  return news.find(({ problem }) => isComparable(problem))?.problem ?? null;
}

/** Go to Explore or Networks with any run that the room hands over. @param {Model} model */
export function followHandovers(model) {
  model.watch(["handover"], () => {
    try {
      const saved = model.now.handover ?? "";
      kept.setItem("handover", saved);
      location.assign(address(JSON.parse(saved).run.problem.kind === "cities" ? "" : "network"));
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
