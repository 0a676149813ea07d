/** @import { Pair, Send } from "../types.js" */
/** @import { Model } from "../live/model.js" */
/** @import { Painter } from "./figures.js" */
/** @import { Findings } from "./types.js" */
import { byId, find, make, refill, setText } from "../base/dom.js";
import { Surface } from "../base/surface.js";
import { t } from "../base/words.js";
import { alone, asPng, asSvg } from "../share/figure.js";
import { download } from "../share/files.js";
import { Tabs } from "../views/tabs.js";
import { OUTCOMES, outcomeName, paintLearning, paintLengths, paintShares, paintSweep } from "./figures.js";
import { LETTERS, TINTS } from "./lineup.js";
import { showPaperTable } from "./tables.js";

/** @type {Record<string, Painter>} */
const PAINTERS = {
  learning: paintLearning("state"),
  "learning-best": paintLearning("best"),
  shares: paintShares,
  lengths: paintLengths,
  "sweep-valid": paintSweep("valid"),
  "sweep-optimal": paintSweep("optimal"),
  "sweep-excess": paintSweep("excess"),
};

/** An experiment's progress and figures. @param {Model} model @param {Send} send @param {(group: number) => void} listRuns */
export function setUpFindings(model, send, listRuns) {
  /** @type {Pair[]} */
  let places = [];
  let shown = "";
  const surface = new Surface(find("#figure", HTMLCanvasElement), (pen, width, height) => {
    const { findings, lineup = [] } = model.now;
    if (!findings || !(shown in PAINTERS)) return;
    const axes = findings.sweep.map(({ parameter }) =>
      t(lineup[0].parameters.find(({ name }) => name === parameter)?.label ?? parameter),
    );
    places = PAINTERS[shown]({ pen, width, height }, { findings, names: names(), axes }) ?? [];
  });
  const tabs = new Tabs(byId("findings-tabs"), update, "panel");
  const names = () =>
    (model.now.findings?.solvers ?? []).map((solver) =>
      t(model.now.lineup?.[0].solvers.find(({ name }) => name === solver)?.title ?? solver),
    );
  model.watch(["findings", "paper", "yardstick"], update);

  surface.canvas.onclick = (event) => {
    const [x, y] = surface.locate(event);
    const gaps = places.map(([atX, atY]) => Math.hypot(atX - x, atY - y));
    if (gaps.length) listRuns(gaps.indexOf(Math.min(...gaps)));
  };
  for (const button of byId("downloads").querySelectorAll("button")) {
    button.onclick = async () => {
      if (button.value === "png") download("experiment.png", await asPng(alone(surface)));
      else if (button.value === "svg") download("experiment.svg", asSvg(alone(surface)));
      else send({ type: "take", what: button.value });
    };
  }
  model.watch(["export"], () => download(model.now.export?.file ?? "", model.now.export?.text ?? ""));

  function update() {
    const { findings, paper } = model.now;
    const offered = paper ? ["paper-table"] : findings ? figuresOf(findings) : [];
    shown = offered[tabs.offer(offered.map((name) => `${name}-tab`))] ?? "";
    setText(byId("findings-title"), t(shown ? `${shown}-question` : "what-happens"));
    [surface.canvas.hidden, byId("paper-rows").hidden] = [Boolean(paper), !paper];
    if (paper) showPaperTable(model, send);
    else setText(byId("findings-note"), findings ? note(shown, findings) : t("experiment-hint"));
    for (const button of byId("downloads").querySelectorAll("button")) button.disabled = !findings?.done;

    const byOutcome =
      findings &&
      shown === "shares" &&
      OUTCOMES.map(([outcome, tint]) => [outcomeName(outcome, findings), tint]);
    const legend = byOutcome || names().map((name, index) => [`${LETTERS[index]}  ${name}`, TINTS[index]]);
    refill(byId("findings-legend"), legend, () =>
      legend.map(([text, tint]) => make("li", { className: `role-${tint}` }, text)),
    );
    showProgress(findings);
    surface.paint();
  }
}

/** @param {Findings} findings */
function figuresOf({ sweep, groups }) {
  if (sweep.length) return ["sweep-valid", "sweep-optimal", "sweep-excess"];
  return [...(groups[0].learning ? ["learning", "learning-best"] : []), "shares", "lengths"];
}

/** @param {string} figure @param {Findings} findings */
function note(figure, { claim, groups }) {
  const shares = groups[0].learning?.[figure === "learning" ? "state" : "best"].optimal ?? [];
  const [before, after] = [shares[0], shares[claim.steps]].map((share) =>
    share === undefined ? "—" : Math.round(100 * share),
  );
  return t(`${figure.split("-")[0]}-note`, { ...claim, before, after });
}

/** @param {Findings | null | undefined} findings */
function showProgress(findings) {
  const { done = 0, total = 1, seconds = 0, running = false } = findings ?? {};
  Object.assign(byId("progress"), { max: total, value: done });
  const remarks = [t("progress-text", { done, total, seconds: seconds.toFixed(1) })];
  if (!running && done < total) remarks.push(t("cancelled"));
  if (findings?.lost_a_worker) remarks.push(t("lost-a-worker"));
  setText(byId("progress-text"), findings ? remarks.join(", ") : "");
  byId("cancel").toggleAttribute("disabled", !running);
}
