/** @import { Parameter, Send } from "../types.js" */
/** @import { Model } from "../live/model.js" */
/** @import { Axis, Contender } from "./types.js" */
import { boot } from "../base/boot.js";
import { byId, find, make, refill, setText } from "../base/dom.js";
import { kept, recall } from "../base/storage.js";
import { t } from "../base/words.js";
import { hasCities } from "./lineup.js";

const MOST_POINTS = 25;
const FIGURE_STEPS = 500; // enough for the slowest of 100 starts
const TABLE_STEPS = 3000;
const FORM = "experiment form";

/** @param {string[]} solvers @returns {Contender[]} */
const withDefaults = (...solvers) => solvers.map((solver) => ({ solver, settings: {} }));

/** The form that says what to repeat, and the ready-made experiments. @param {Model} model @param {Send} send */
export function setUpPlan(model, send) {
  const form = find("#plan", HTMLFormElement);
  /** @param {string} name */
  const field = (name) => find(`[name=${name}]`, HTMLInputElement, form);
  /** @param {string} name */
  const number = (name) =>
    field(name).value === "" || field(name).disabled ? null : field(name).valueAsNumber;
  const sweeps = [...form.querySelectorAll(".sweep")].map((row) => new SweepRow(row));

  /** @param {Axis[]} sweep */
  function start(sweep) {
    const [runs, fresh_cities, learning_steps] = ["runs", "fresh_cities", "learning_steps"].map(number);
    send({ type: "seed", seed: number("seed") });
    send({
      type: "start",
      runs,
      fresh_cities,
      learning_steps,
      sweep,
      budget: { time_limit: number("time_limit") },
    });
  }

  /** @param {boolean} offered */
  function offerTourFields(offered) {
    for (const name of ["fresh_cities", "learning_steps"]) {
      field(name).disabled = !offered;
      field(name).closest("label")?.toggleAttribute("hidden", !offered);
    }
  }

  function tabulate() {
    send({ type: "seed", seed: number("seed") });
    send({ type: "tabulate", learning_steps: TABLE_STEPS });
  }

  /** @param {Contender[]} contenders @param {Record<string, number>} values */
  function prepare(contenders, values) {
    if (!hasCities(model)) send({ type: "preset", name: "classic" });
    offerTourFields(true);
    form.reset();
    for (const [name, value] of Object.entries(values)) field(name).valueAsNumber = value;
    sweeps.forEach((row) => row.choose(""));
    send({ type: "contenders", contenders });
  }

  form.onsubmit = (event) => {
    event.preventDefault();
    start(sweeps.flatMap((row) => row.axis()));
  };
  byId("cancel").onclick = () => send({ type: "cancel" });
  byId("paper-figure").onclick = () => {
    prepare(withDefaults("hopfield-abd", "hopfield-learning"), { learning_steps: FIGURE_STEPS });
    send({ type: "preset", name: "classic" });
    start([]);
  };
  byId("paper-table").onclick = () => {
    prepare(boot.matches["paper-20"], {});
    send({ type: "preset", name: "random", count: 20, seed: 0 });
    tabulate();
  };
  byId("tabulate").onclick = tabulate;
  byId("validity-sweep").onclick = async () => {
    prepare(withDefaults("hopfield"), { runs: 20 });
    await model.until(() => model.now.lineup?.map(({ solver }) => solver).join() === "hopfield");
    sweeps[0].choose("distance_weight", [0.5, 4, 8]);
    sweeps[1].choose("temperature", [0.05, 0.35, 7]);
    form.requestSubmit();
  };

  model.watch(["lineup"], () => {
    const [first, ...others] = model.now.lineup ?? [];
    /** @param {Parameter} parameter */
    const shared = ({ name }) => others.every(({ values }) => name in values);
    sweeps.forEach((row) => row.offer(first.parameters.filter(shared)));
  });
  const caption = () => {
    const [{ map }, count] = [model.now, number("fresh_cities")];
    const these = [map?.title, t("city-count", { count: map?.count ?? 0 })].filter(Boolean).join(" · ");
    byId("map-caption").hidden = !hasCities(model);
    setText(byId("map-caption"), count === null ? these : t("fresh-caption", { count }));
  };
  form.oninput = caption;
  model.watch(["map"], () => offerTourFields(hasCities(model)));
  model.watch(["map"], caption);
  if (boot.embedded === null && !boot.followed) keepForm(form, model);
}

/** Across a reload. A sweep's menu has its choices only once the line-up has come. @param {HTMLFormElement} form @param {Model} model */
function keepForm(form, model) {
  const controls = /** @type {(HTMLInputElement | HTMLSelectElement)[]} */ ([...form.elements]);
  /** @type {string[]} */
  const values = recall(FORM) ?? [];
  /** @param {boolean} ofSweeps */
  const restore = (ofSweeps) =>
    values.forEach((value, index) => {
      const control = controls[index];
      if (!control || control.disabled || Boolean(control.closest(".sweep")) !== ofSweeps) return;
      control.value = value;
      control.dispatchEvent(new Event("change"));
    });
  restore(false);
  let whole = false;
  model.watch(["lineup"], () => {
    if (!whole) restore(true);
    whole = true;
  });
  addEventListener("pagehide", () => {
    if (whole) kept.setItem(FORM, JSON.stringify(controls.map(({ value }) => value)));
  });
}

/** One parameter to sweep: a range of numbers, or all its choices. */
class SweepRow {
  /** @type {Parameter[]} */
  #parameters = [];

  /** @param {Element} row */
  constructor(row) {
    this.menu = find("select", HTMLSelectElement, row);
    this.fields = [...row.querySelectorAll("input")];
    this.menu.onchange = () => this.choose(this.menu.value);
  }

  get #chosen() {
    return this.#parameters.find(({ name }) => name === this.menu.value);
  }

  /** @param {Parameter[]} parameters */
  offer(parameters) {
    this.#parameters = parameters;
    refill(this.menu, parameters, () => [
      make("option", { value: "" }, t("nothing")),
      ...parameters.map(({ name, label }) => make("option", { value: name }, t(label))),
    ]);
    if (!this.menu.value) this.choose("");
  }

  /** @param {string} name @param {number[]} [values] from, to and how many */
  choose(name, values) {
    this.menu.value = name;
    const range = this.#chosen?.range;
    this.fields.forEach((field, index) => {
      Object.assign(field, {
        value: range ? (values ?? [...range, 6])[index] : "",
        disabled: !range,
        required: true,
        ...(index < 2 ? { min: range?.[0], max: range?.[1] } : { min: 2, max: MOST_POINTS, step: 1 }),
      });
    });
  }

  /** @returns {Axis[]} */
  axis() {
    const chosen = this.#chosen;
    if (!chosen) return [];
    const choices = Object.keys(chosen.choices);
    if (!chosen.range) return [{ parameter: chosen.name, values: choices.length ? choices : [false, true] }];
    const [from, to, length] = this.fields.map((field) => field.valueAsNumber);
    const values = Array.from({ length }, (_, at) => from + ((to - from) * at) / (length - 1));
    const rounded = values.map((value) => (chosen.whole ? Math.round(value) : Number(value.toPrecision(4))));
    return [{ parameter: chosen.name, values: [...new Set(rounded)] }];
  }
}
