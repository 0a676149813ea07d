/** @import { Pair, Parameter, Send, Value } from "../types.js" */
/** @import { Model } from "../live/model.js" */
import { boot } from "../base/boot.js";
import { byId, clamp, find, make, refill } from "../base/dom.js";
import { showNumber } from "../base/numbers.js";
import { t } from "../base/words.js";

const NOTCHES = 200;

/** @typedef {{element: HTMLElement, show: (value: Value) => void}} Field */

/** The solver's parameters: three in sight and the rest folded away. @param {Model} model @param {Send} send */
export function setUpParameters(model, send) {
  /** @type {Map<string, Field>} */
  const fields = new Map();
  setUpSeed(model, send);

  model.watch(["setup"], () => {
    const { setup } = model.now;
    if (!setup) return;
    /** @param {Parameter} parameter */
    const build = (parameter) => {
      const change = (/** @type {Value} */ value) =>
        send({ type: "set", parameters: { [parameter.name]: value } });
      const field = parameterField(parameter, change);
      fields.set(parameter.name, field);
      return field.element;
    };
    const { onlyParameters: only } = boot;
    /** @param {Parameter} parameter */
    const inSight = ({ name, main }) => (only.length ? only.includes(name) : main);
    const source = [setup.solver, setup.parameters]; // saving a file can change its algorithm's parameters
    byId("more").hidden = only.length > 0;
    refill(byId("main-parameters"), source, () => setup.parameters.filter(inSight).map(build));
    refill(byId("more-parameters"), source, () =>
      setup.parameters.filter((each) => !inSight(each)).map(build),
    );
    refill(byId("parameter-presets"), setup.solver, () =>
      [["defaults", {}], ...setup.presets].map(([name, parameters]) =>
        make(
          "button",
          { onclick: () => send({ type: "set", parameters, from_defaults: true }) },
          t(String(name)),
        ),
      ),
    );
  });

  model.watch(["setup", "controls"], () => {
    for (const [name, value] of Object.entries(model.now.controls?.parameters ?? {}))
      fields.get(name)?.show(value);
  });
}

/** @param {Parameter} parameter @param {(value: Value) => void} change @returns {Field} */
export function parameterField(parameter, change) {
  const { label, symbol, help, range, choices, name } = parameter;
  const caption = make("span", {}, t(label), ...(symbol ? [" ", make("var", {}, symbol)] : []));
  const element = make("label", { className: "parameter", title: t(help) }, caption);
  element.dataset.parameter = name;
  if (range) return numberField(element, parameter, range, change);
  if (Object.keys(choices).length) {
    const options = Object.entries(choices).map(([value, text]) => make("option", { value }, t(text)));
    const select = make("select", {}, ...options);
    select.addEventListener("change", () => change(select.value));
    element.append(select);
    return { element, show: (value) => (select.value = String(value)) };
  }
  if (parameter.text) {
    const line = make("input", { type: "text", onchange: () => change(line.value) });
    element.append(line);
    return { element, show: (value) => line !== document.activeElement && (line.value = String(value)) };
  }
  const box = make("input", { type: "checkbox" });
  box.addEventListener("change", () => change(box.checked));
  element.append(box);
  return { element, show: (value) => (box.checked = Boolean(value)) };
}

/**
 * A slider, and a box for an exact value.
 * @param {HTMLElement} element @param {Parameter} parameter @param {Pair} range @param {(value: Value) => void} change
 * @returns {Field}
 */
function numberField(element, { label, log, whole }, [low, high], change) {
  // A logarithmic slider that starts at 0 spends its first notch on it.
  const least = low > 0 ? low : whole ? 0.5 : high / 1e4;
  /** @param {number} share */
  const valueAt = (share) => {
    const exact = log ? (share ? least * (high / least) ** share : low) : low + share * (high - low);
    return clamp(whole ? Math.round(exact) : Number(exact.toPrecision(3)), low, high);
  };
  /** @param {number} value */
  const shareOf = (value) =>
    log ? Math.log(Math.max(value, least) / least) / Math.log(high / least) : (value - low) / (high - low);

  const notches = whole && !log ? Math.min(NOTCHES, high - low) : NOTCHES;
  const slider = make("input", { type: "range", min: "0", max: String(notches), ariaLabel: t(label) });
  const box = make("input", { type: "number", ariaLabel: t("exact-value", { name: t(label) }) });
  Object.assign(box, { min: low, max: high, step: whole ? 1 : "any" }).dataset.label = t(label);
  let [held, present] = [false, 0];
  slider.onpointerdown =
    slider.onpointerup =
    slider.onpointercancel =
      ({ type }) => (held = type === "pointerdown");
  slider.oninput = () => change(valueAt(slider.valueAsNumber / notches));
  box.onchange = () => {
    change(box.valueAsNumber);
    show(present); // until the server accepts it
  };
  element.append(slider, box);

  /** @param {Value} value */
  function show(value) {
    present = Number(value);
    const text = String(whole ? present : Number(present.toPrecision(4)));
    if (!held && valueAt(slider.valueAsNumber / notches) !== present)
      slider.valueAsNumber = notches * shareOf(present);
    slider.ariaValueText = text;
    showNumber(box, text);
  }
  return { element, show };
}

/** @param {Model} model @param {Send} send */
export function setUpSeed(model, send) {
  const seed = find("#seed", HTMLInputElement);
  seed.onchange = () => send({ type: "seed", seed: seed.valueAsNumber });
  model.watch(["run"], () => showNumber(seed, model.now.run?.seed ?? 0));
}
