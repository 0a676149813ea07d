/** @import { MatrixLayer, Send } from "../types.js" */
/** @import { Lane, Measure } from "./types.js" */
import { byId, find, make, refill, setText } from "../base/dom.js";
import { makeTable } from "../base/table.js";
import { coloured, formatNumber, t } from "../base/words.js";
import { Model } from "../live/model.js";
import { setUpLegend } from "../map/legend.js";
import { followPointer } from "../map/pointer.js";
import { MapView } from "../map/view.js";
import { ProblemPicture } from "../networks/pictures/picture.js";
import { MatrixView } from "../views/matrix.js";
import { excess } from "../views/optimum.js";
import { LETTERS, TINTS, hasCities } from "./lineup.js";
import { scoreOrBroken, workText } from "./scores.js";

/** One runner: the views of Explore or Networks, fed its part of the race's frame. @param {Model} race @param {Send} send @param {HTMLElement} card @param {number} index */
export function setUpLane(race, send, card, index) {
  const [model, letter] = [new Model(), LETTERS[index]];
  const [map, neurons, problem] = [".map", ".neurons", ".problem"].map((canvas) =>
    find(canvas, HTMLCanvasElement, card),
  );
  [map.ariaLabel, neurons.ariaLabel] = [t("map-of", { letter }), t("neurons-of", { letter })];
  problem.ariaLabel = t("problem-of", { letter });
  const opening = t("open-lane", { letter });
  Object.assign(find(".open-lane", HTMLElement, card), {
    ariaLabel: opening,
    title: opening,
    onclick: () => send({ type: "take", what: "lane", contender: index }),
  });
  const view = new MapView(map, model);
  followPointer(view, () => null);
  setUpLegend(find(".map-legend", HTMLElement, card), view);
  const matrix = new MatrixView(neurons, model, null);
  const picture = new ProblemPicture(problem);

  race.watch(["map"], () => {
    const tours = hasCities(race);
    for (const part of [".map-legend", ".pictures"]) find(part, HTMLElement, card).hidden = !tours;
    problem.parentElement?.toggleAttribute("hidden", tours);
    if (tours) model.set("map", race.now.map);
  });
  race.watch(["frame"], () => {
    const lane = race.now.frame?.lanes?.[index];
    if (!lane || !race.now.map) return;
    refill(find(".sentence", HTMLElement, card), lane.sentence, () => coloured(lane.sentence));
    if (!hasCities(race)) return picture.show(race.now.map, lane.layers);
    model.set("frame", lane);
    model.set("best", lane);
    model.tell();
    const layer = /** @type {MatrixLayer | undefined} */ (
      lane.layers.find((each) => each.layer === "matrix")
    );
    neurons.parentElement?.toggleAttribute("hidden", !layer);
    if (layer) matrix.show(layer);
  });
}

/** @param {Model} model */
export function setUpStandings(model) {
  model.watch(["frame", "yardstick", "setup"], () => {
    const [lanes, found] = [model.now.frame?.lanes ?? [], model.now.yardstick?.found];
    const measure = model.now.setup?.measure;
    if (!measure) return;
    const known = Math.min(found?.length ?? Infinity, ...lanes.map((lane) => lane.length ?? Infinity));
    setText(
      byId("race-optimum"),
      found ? `${t(found.proved ? "optimum-proved" : "optimum-known")} ${formatNumber(known)}` : "",
    );
    const tours = measure.key === "length";
    /** @param {Lane} lane */
    const scored = ({ score, broken }) => {
      if (!tours) return [scoreOrBroken(score, broken)];
      if (score === null) return [t("no-tour"), "—"];
      return [formatNumber(score), found ? excess(score, known) : "—"];
    };
    const rows = lanes.map((lane, index) => {
      const place = 1 + lanes.filter((other) => leads(other, lane, measure)).length;
      const ending = t(measure.key === "broken_rules" && !lane.broken ? "lane-solved" : "stopped");
      const work = workText(lane.work) + (lane.status === "running" ? "" : `, ${ending}`);
      return { index, place, cells: [...scored(lane), work] };
    });
    rows.sort((a, b) => a.place - b.place);
    refill(byId("standings"), [measure.key, rows], () => [
      makeTable(
        ["place", measure.title, ...(tours ? ["excess"] : []), "work"].map((key) => t(key)),
        rows.map(({ index, place, cells }) => ({
          cells: [[`${place}. `, make("b", { className: `role-${TINTS[index]}` }, LETTERS[index])], ...cells],
        })),
      ),
    ]);
  });
}

/** The rules come first. Of two solutions with no cost, the one that took less work leads. @param {Lane} one @param {Lane} other @param {Measure} measure */
function leads(one, other, { key, sign }) {
  if (one.broken !== other.broken) return one.broken < other.broken;
  if (key === "broken_rules") return !one.broken && one.work < other.work;
  if (one.score === null || other.score === null) return one.score !== null;
  return sign * (other.score - one.score) > 1e-9 * Math.abs(other.score);
}
