/** @import { Network, Send } from "../types.js" */
/** @import { Model } from "../live/model.js" */
import { byId, find, make, refill } from "../base/dom.js";
import { offers } from "../base/offered.js";
import { t } from "../base/words.js";
import { problemOf } from "./problem.js";

/** The table in which W, θ and the start are typed. @param {Model} model @param {Send} send */
export function setUpWeights(model, send) {
  const [count, symmetric] = [find("#neuron-count", HTMLInputElement), find("#symmetric", HTMLInputElement)];
  const table = byId("weights");
  /** @param {number} row @param {number} column */
  const cell = (row, column) => find(`[name="${row} ${column}"]`, HTMLInputElement, table);
  const size = () => problemOf(model, "network")?.start.length ?? 0;

  /** What is typed, cut or padded to so many neurons. @param {number} neurons */
  function sendTable(neurons) {
    const [indices, known] = [[...Array(neurons).keys()], size()];
    /** @param {number} row @param {number} column */
    const typed = (row, column) => (row < known && cell(row, column).valueAsNumber) || 0;
    /** @type {Network} */
    const problem = {
      kind: "network",
      weights: indices.map((row) => indices.map((column) => (column < known ? typed(row, column) : 0))),
      thresholds: indices.map((row) => typed(row, known)),
      start: indices.map((row) => Number(row < known && cell(row, known + 1).checked)),
    };
    send({ type: "problem", problem });
  }

  count.onchange = () => sendTable(count.valueAsNumber);
  table.onchange = ({ target }) => {
    if (!(target instanceof HTMLInputElement)) return;
    const [row, column] = target.name.split(" ").map(Number);
    if (symmetric.checked && column < size()) cell(column, row).value = target.value;
    sendTable(size());
  };

  model.watch(["map"], () => {
    const network = problemOf(model, "network");
    if (!network) return;
    const { weights, thresholds, start } = network;
    count.valueAsNumber = start.length;
    refill(table, start.length, () => [emptyTable(start.length, Number(table.dataset.limit))]);
    weights.forEach((values, row) => {
      [...values, thresholds[row]].forEach((value, column) => {
        if (cell(row, column).valueAsNumber !== value) cell(row, column).valueAsNumber = value;
      });
      cell(row, start.length + 1).checked = Boolean(start[row]);
    });
    symmetric.checked &&= weights.every((values, row) =>
      values.every((value, at) => value === weights[at][row]),
    );
  });
}

/** @param {number} neurons @param {number} limit of a weight's size */
function emptyTable(neurons, limit) {
  const rules = { step: "any", min: String(-limit), max: String(limit), readOnly: !offers("cities") };
  const numbers = Array.from({ length: neurons }, (_, index) => index + 1);
  const headings = ["W", ...numbers.map(String), "θ", t("start")].map((text) =>
    make("th", { scope: "col" }, text),
  );
  const rows = numbers.map((neuron) => {
    const labels = numbers.map((from) => t("weight-from-to", { from, to: neuron }));
    const cells = [...labels, t("threshold-of", { neuron }), t("start-of", { neuron })].map(
      (ariaLabel, column) => {
        const type = column > neurons ? "checkbox" : "number";
        return make(
          "td",
          {},
          make("input", {
            ...rules,
            type,
            disabled: rules.readOnly && type === "checkbox",
            name: `${neuron - 1} ${column}`,
            ariaLabel,
          }),
        );
      },
    );
    return make("tr", {}, make("th", { scope: "row" }, String(neuron)), ...cells);
  });
  return make("table", {}, make("tr", {}, ...headings), ...rows);
}
