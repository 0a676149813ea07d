/** @import { MatrixLayer, Send } from "../types.js" */
/** @import { Lane } from "./types.js" */
import { byId, find, make, refill, setText } from "../base/dom.js";
import { makeTable } from "../base/table.js";
import { coloured, formatNumber, language, t } from "../base/words.js";
import { Model } from "../live/model.js";
import { setUpLegend } from "../map/legend.js";
import { followPointer } from "../map/pointer.js";
import { MapView } from "../map/view.js";
import { MatrixView } from "../views/matrix.js";
import { excess } from "../views/optimum.js";
import { LETTERS, TINTS } from "./lineup.js";

const COMPACT = new Intl.NumberFormat(language, { notation: "compact", maximumSignificantDigits: 3 });

/** One runner: Explore's own views, fed its part of the race's frame. @param {Model} race @param {Send} send @param {HTMLElement} card @param {number} index */
export function setUpLane(race, send, card, index) {
  const [model, letter] = [new Model(), LETTERS[index]];
  const [map, neurons] = [".map", ".neurons"].map((canvas) => find(canvas, HTMLCanvasElement, card));
  [map.ariaLabel, neurons.ariaLabel] = [t("map-of", { letter }), t("neurons-of", { letter })];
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

  race.watch(["map"], () => model.set("map", race.now.map));
  race.watch(["frame"], () => {
    const lane = race.now.frame?.lanes?.[index];
    if (!lane) return;
    model.set("frame", lane);
    model.set("best", lane);
    model.tell();
    const layer = /** @type {MatrixLayer | undefined} */ (
      lane.layers.find((each) => each.layer === "matrix")
    );
    neurons.parentElement?.toggleAttribute("hidden", !layer);
    if (layer) matrix.show(layer);
    refill(find(".sentence", HTMLElement, card), lane.sentence, () => coloured(lane.sentence));
  });
}

/** @param {Model} model */
export function setUpStandings(model) {
  model.watch(["frame", "yardstick"], () => {
    const [lanes, found] = [model.now.frame?.lanes ?? [], model.now.yardstick?.found];
    const known = Math.min(found?.length ?? Infinity, ...lanes.map(lengthOf));
    setText(
      byId("race-optimum"),
      found ? `${t(found.proved ? "optimum-proved" : "optimum-known")} ${formatNumber(known)}` : "",
    );
    const rows = lanes.map((lane, index) => {
      const place = 1 + lanes.filter((other) => lengthOf(other) < lengthOf(lane) * (1 - 1e-9)).length;
      const work = COMPACT.format(lane.work) + (lane.status === "running" ? "" : `, ${t("stopped")}`);
      const above = found && lane.length !== null ? excess(lane.length, known) : "—";
      return {
        index,
        place,
        cells: [lane.length === null ? t("no-tour") : formatNumber(lane.length), above, work],
      };
    });
    rows.sort((a, b) => a.place - b.place);
    refill(byId("standings"), rows, () => [
      makeTable(
        ["place", "length", "excess", "work"].map((key) => t(key)),
        rows.map(({ index, place, cells }) => ({
          cells: [[`${place}. `, make("b", { className: `role-${TINTS[index]}` }, LETTERS[index])], ...cells],
        })),
      ),
    ]);
  });
}

/** @param {Lane} lane */
const lengthOf = (lane) => lane.length ?? Infinity;
