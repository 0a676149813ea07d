/** @import { Pair, Send } from "../types.js" */
/** @import { Painter } from "./figures.js" */
/** @import { Findings } from "./types.js" */
import { byId, find, setText } from "../base/dom.js";
import { Surface } from "../base/surface.js";
import { plain, t } from "../base/words.js";
import { Model } from "../live/model.js";
import { alone, asPng, asSvg } from "../share/figure.js";
import { download } from "../share/files.js";
import { Tabs } from "../views/tabs.js";
import { paintHistogram, paintShares, paintSweptScore, paintSweptShare } from "./figures.js";
import { nameOf, showLabels, showLegend } from "./labels.js";
import { paintLearning } from "./learning.js";
import { LETTERS } from "./lineup.js";
import { showRouteTable } from "./route-table.js";
import { isOfTours, outcomeName, outcomesOf } from "./scores.js";

/** @typedef {{paint: Painter, tab: string, question: string, notes: string[]}} Figure */

/** An experiment's progress and figures. @param {Model} model @param {Send} send @param {(group: number) => void} listRuns */
export function setUpFindings(model, send, listRuns) {
  /** @type {Pair[]} */
  let places = [];
  /** @type {Figure | undefined} */
  let shown;
  const surface = new Surface(find("#figure", HTMLCanvasElement), (pen, width, height) => {
    const { findings, labels } = model.now;
    if (!findings || !labels || !shown) return;
    const axes = findings.sweep.map(({ parameter }) =>
      t(labels.contenders[0].parameters.find(({ name }) => name === parameter)?.label ?? parameter),
    );
    places =
      shown.paint({ pen, width, height }, { findings, names: labels.contenders.map(nameOf), axes }) ?? [];
  });
  const tabs = new Tabs(byId("findings-tabs"), update, "panel");
  model.watch(["findings", "paper", "labels", "superseded", "tableOptimum"], update);
  const bestsOnly = byId("bests-only");
  bestsOnly.onclick = () => {
    bestsOnly.ariaPressed = String(bestsOnly.ariaPressed !== "true");
    update();
  };

  surface.canvas.onclick = (event) => {
    const [x, y] = surface.locate(event);
    const gaps = places.map(([atX, atY]) => Math.hypot(atX - x, atY - y));
    if (gaps.length) listRuns(gaps.indexOf(Math.min(...gaps)));
  };
  for (const button of byId("downloads").querySelectorAll("button")) {
    button.onclick = async () => {
      // The room's model would head it with the present cities and seed. Its legends hold its own.
      const figure = alone(surface, new Model());
      if (button.value === "png") download("experiment.png", await asPng(figure));
      else if (button.value === "svg") download("experiment.svg", asSvg(figure));
      else send({ type: "take", what: button.value });
    };
  }
  model.watch(["export"], () => download(model.now.export?.file ?? "", model.now.export?.text ?? ""));

  function update() {
    const { findings, paper } = model.now;
    const figures = findings ? figuresOf(findings) : [];
    const tab = tabs.offer(
      paper?.map((_, index) => t("table-of", { letter: LETTERS[index] })) ??
        figures.map((figure) => figure.tab),
    );
    shown = paper ? undefined : figures[tab];
    setText(byId("findings-title"), t(paper ? "paper-table-question" : (shown?.question ?? "what-happens")));
    surface.canvas.hidden = Boolean(paper);
    byId("paper-rows").hidden = byId("table-tools").hidden = !paper;
    const sentences = paper
      ? showRouteTable(model, send, tab, bestsOnly.ariaPressed === "true")
      : [...(shown?.notes ?? [t("experiment-hint")])];
    if (model.now.superseded) sentences.push(t("superseded"));
    setText(byId("findings-note"), sentences.filter(Boolean).join("\n"));
    for (const button of byId("downloads").querySelectorAll("button")) {
      const tabulated = paper?.every(({ pending }) => !pending) && ["csv", "json"].includes(button.value);
      button.disabled = !findings?.done && !tabulated;
    }

    const byOutcome =
      findings &&
      shown?.paint === paintShares &&
      outcomesOf(findings).map(([outcome, tint]) => [outcomeName(outcome, findings), tint]);
    showLegend("findings-outcomes", byOutcome || []);
    showLabels(model.now);
    showProgress(findings);
    surface.paint();
  }
}

/** @param {Findings} findings @returns {Figure[]} */
const figuresOf = (findings) => (isOfTours(findings) ? tourFigures : otherFigures)(findings);

/** @param {Findings} findings @returns {Figure[]} */
function tourFigures({ sweep, groups, claim, learning_notes }) {
  /** @param {string} name @param {Painter} paint */
  const figure = (name, paint) => {
    const measured = name.startsWith("learning") ? learning_notes : [];
    const notes = [
      t(`${name.split("-")[0]}-note`, claim),
      ...measured.map((note) => (note ? plain(note) : "")),
    ];
    return { paint, tab: `${name}-tab`, question: `${name}-question`, notes };
  };
  if (sweep.length) {
    return [
      figure("sweep-valid", paintSweptShare("valid", "state")),
      figure("sweep-optimal", paintSweptShare("optimal", "valid")),
      figure("sweep-excess", paintSweptScore),
    ];
  }
  const learning = [
    figure("learning", paintLearning("state")),
    figure("learning-best", paintLearning("best")),
  ];
  return [
    ...(groups[0].learning ? learning : []),
    figure("shares", paintShares),
    figure("lengths", paintHistogram),
  ];
}

/** @param {Findings} findings @returns {Figure[]} */
function otherFigures(findings) {
  const { sweep, groups, titles, best_note } = findings;
  /** @param {Painter} paint @param {string} tab @param {string} question @param {string} note */
  const figure = (paint, tab, question, note) => ({
    paint,
    tab,
    question,
    notes: [note && t(note), best_note ? plain(best_note) : ""],
  });
  if (sweep.length) {
    return [
      ...outcomesOf(findings).map(([outcome, tint]) =>
        figure(paintSweptShare(outcome, tint), titles[outcome], "sweep-share-question", "sweep-note"),
      ),
      figure(paintSweptScore, titles.mean, "sweep-score-question", "sweep-note"),
    ];
  }
  return [
    figure(paintShares, "shares-tab", "shares-question", "successes-note"),
    figure(paintHistogram, "scores-tab", "scores-question", groups[0].feasible ? "costs-note" : ""),
  ];
}

/** @param {Findings | null | undefined} findings */
function showProgress(findings) {
  const { done = 0, total = 1, seconds = 0, running = false } = findings ?? {};
  Object.assign(byId("progress"), { max: total, value: done });
  const remarks = [t("progress-text", { done, total, seconds: seconds.toFixed(1) })];
  if (!running && done < total) remarks.push(t("cancelled"));
  if (findings?.waiting) remarks.push(t("waiting-for-workers"));
  if (findings?.lost_a_worker) remarks.push(t("lost-a-worker"));
  setText(byId("progress-text"), findings ? remarks.join(", ") : "");
  byId("cancel").toggleAttribute("disabled", !running);
}
