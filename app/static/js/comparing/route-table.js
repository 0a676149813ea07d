// The paper's table: the learning steps at which one run's route changes.
/** @import { Send } from "../types.js" */
/** @import { Model } from "../live/model.js" */
/** @import { RouteTable } from "./types.js" */
import { byId, refill } from "../base/dom.js";
import { makeTable } from "../base/table.js";
import { formatNumber, t } from "../base/words.js";
import { cityName } from "../map/scene.js";

const HEADINGS = ["learning-step", "updates", "energy", "length", "route"];

/** @param {number | null | undefined} value */
const figure = (value) => (typeof value === "number" ? formatNumber(value) : "—");

/** Returns the paragraphs that go under it. @param {Model} model @param {Send} send @param {number} contender @param {boolean} bestsOnly */
export function showRouteTable({ now: { paper, labels, tableOptimum: found } }, send, contender, bestsOnly) {
  const [table, map] = [paper?.[contender], labels?.map];
  if (!table || !map) return [];
  refill(byId("paper-rows"), [table, bestsOnly, map.names], () => {
    const rows = table.rows.map(({ learning_step, updates, energy, length, new_best, route }, index) => ({
      cells: [
        String(learning_step),
        figure(updates),
        figure(energy),
        length === null ? t("no-tour") : formatNumber(length),
        route?.map((city) => cityName(map, city)).join(map.names.length || map.count > 26 ? " " : "") ?? "—",
      ],
      className: new_best ? "role-valid" : "",
      click: () => send({ type: "take", what: "row", contender, index }),
    }));
    const listed = rows.filter(({ className }, index) => !bestsOnly || !index || className);
    return [
      makeTable(
        HEADINGS.map((key) => t(key)),
        listed,
      ),
    ];
  });
  const sentences = [
    t("paper-table-note"),
    outcome(table),
    table.timed_out && t("table-timed-out"),
    found && t(found.proved ? "table-optimum" : "table-best-known", { length: figure(found.length) }),
    table.rows.length > 1 && t("table-hint"),
  ];
  return [sentences.filter(Boolean).join(" "), table.solver === "hopfield-abd" ? t("table-bias") : ""];
}

/** @param {RouteTable} table */
function outcome({ rows, learning_steps: steps, pending, error }) {
  if (steps === undefined) return error ?? t(pending ? "working" : "cancelled");
  const best = rows.filter(({ new_best }) => new_best).at(-1);
  if (!best) return t("table-no-tour", { steps });
  const count = rows.length - 1;
  return t("table-outcome", { steps, count, length: figure(best.length), step: best.learning_step });
}
