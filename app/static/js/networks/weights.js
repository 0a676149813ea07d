/** @import { Network, Send } from "../types.js" */
/** @import { Model } from "../live/model.js" */
import { byId, find, make, refill } from "../base/dom.js";
import { offers } from "../base/offered.js";
import { t } from "../base/words.js";
import { Draft } from "./draft.js";
import { problemOf } from "./problem.js";

/** The table in which W, θ and the start are typed. @param {Model} model @param {Send} send */
export function setUpWeights(model, send) {
  const [count, symmetric] = [find("#neuron-count", HTMLInputElement), find("#symmetric", HTMLInputElement)];
  const table = byId("weights");
  /** @param {number} row @param {number} column */
  const cell = (row, column) => find(`[name="${row} ${column}"]`, HTMLInputElement, table);
  const size = () => table.querySelectorAll("[type=checkbox]").length;
  /** @type {Draft<Network>} */
  const draft = new Draft(send);
  /** The field that holds half a number. @type {EventTarget | null} */
  let typing = null;
  let wantsSymmetry = symmetric.checked;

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
    show(problem);
    draft.propose(problem);
  }

  /** @param {Network} network */
  function show({ weights, thresholds, start }) {
    /** @param {HTMLInputElement} field @param {number} value */
    function fill(field, value) {
      if (field !== typing && field.valueAsNumber !== value) field.valueAsNumber = value;
    }
    fill(count, start.length);
    refill(table, start.length, () => [emptyTable(start.length, Number(table.dataset.limit))]);
    weights.forEach((values, row) => {
      [...values, thresholds[row]].forEach((value, column) => fill(cell(row, column), value));
      cell(row, start.length + 1).checked = Boolean(start[row]);
    });
  }

  for (const fields of [table, count]) {
    fields.addEventListener("input", ({ target }) => (typing = target));
    for (const type of ["change", "focusout"]) fields.addEventListener(type, () => (typing = null));
  }
  count.onchange = () => count.reportValidity() && sendTable(count.valueAsNumber);
  table.onchange = ({ target }) => {
    if (!(target instanceof HTMLInputElement)) return;
    const [row, column] = target.name.split(" ").map(Number);
    if (symmetric.checked && column < size()) cell(column, row).value = target.value;
    sendTable(size());
  };
  symmetric.onchange = () => {
    wantsSymmetry = symmetric.checked;
    const network = draft.latest ?? problemOf(model, "network");
    if (!wantsSymmetry || !network || isSymmetric(network)) return;
    for (let row = 0; row < size(); row++) {
      for (let column = 0; column < row; column++) cell(row, column).value = cell(column, row).value;
    }
    sendTable(size());
  };

  model.watch(["map"], () => {
    const network = problemOf(model, "network");
    if (!draft.isNews(network) || !network) return;
    show(network);
    symmetric.checked = wantsSymmetry && isSymmetric(network);
  });
}

/** @param {Network} network */
const isSymmetric = ({ weights }) =>
  weights.every((values, row) => values.every((value, column) => value === weights[column][row]));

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
