/** @import { Send } from "../types.js" */
/** @import { Model } from "../live/model.js" */
import { byId, find, make, refill, setText } from "../base/dom.js";
import { t } from "../base/words.js";

/** A presenter's clicker sends the page keys, and F5, "b" or "." from its other buttons. @type {Record<string, string>} */
const KEYS = {
  " ": "toggle",
  b: "toggle",
  ".": "toggle",
  ArrowRight: "step",
  ArrowDown: "step",
  PageDown: "step",
  ArrowLeft: "step-back",
  ArrowUp: "step-back",
  PageUp: "step-back",
  m: "next-minimum",
};

/** The step count, which followers see too. @param {Model} model */
export function setUpStepCount(model) {
  model.watch(["frame", "controls", "setup"], () => {
    const { frame, controls, setup } = model.now;
    if (!frame || !controls || !setup) return;
    setText(byId("step-count"), String(frame.count));
    setText(byId("step-unit"), t(setup.units.find(({ counter }) => counter === controls.unit)?.name ?? ""));
    byId("step-count").dataset.step = String(frame.step);
  });
}

/** Play, step, speed, and the keys that do the same. @param {Model} model @param {Send} send */
export function setUpTransport(model, send) {
  const [unit, speed] = [find("#unit", HTMLSelectElement), find("#speed", HTMLInputElement)];
  /** @param {string} type */
  const press = (type) =>
    send({ type: type !== "toggle" ? type : model.now.controls?.playing ? "pause" : "play" });

  for (const button of document.querySelectorAll("button[data-command]")) {
    button.addEventListener("click", () => press(button.getAttribute("data-command") ?? ""));
  }
  unit.onchange = () => send({ type: "pace", unit: Number(unit.value) });
  speed.oninput = () => send({ type: "pace", speed: speed.valueAsNumber });

  document.addEventListener("keydown", (event) => {
    if (!(event.key in KEYS) || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey)
      return;
    if (event.target instanceof Element && event.target.closest(controlsUsing(event.key))) return;
    if (document.querySelector(`[data-command=${KEYS[event.key]}][data-withheld]`)) return;
    event.preventDefault();
    press(KEYS[event.key]);
  });

  model.watch(["controls", "setup"], () => {
    const { controls, setup } = model.now;
    if (!controls || !setup) return;
    refill(unit, setup.units, () =>
      setup.units.map(({ counter, name }) => make("option", { value: String(counter) }, t(name))),
    );
    unit.value = String(controls.unit);
    if (!speed.matches(":active")) speed.valueAsNumber = controls.speed;
    const factor = `×${Number((2 ** controls.speed).toPrecision(2))}`;
    speed.title = speed.ariaValueText = controls.speed >= Number(speed.max) ? t("flat-out") : factor;
    byId("play").ariaLabel = t(controls.playing ? "pause" : "play");
    byId("play").classList.toggle("playing", controls.playing);
    for (const type of /** @type {const} */ (["undo", "redo"])) {
      document.querySelector(`[data-command=${type}]`)?.toggleAttribute("disabled", !controls[type]);
    }
  });
}

/** The controls that have their own use for a key. @param {string} key */
function controlsUsing(key) {
  const typing = "dialog, textarea, input:not([type=range], [type=checkbox])";
  if (key.startsWith("Page")) return typing;
  if (key.startsWith("Arrow")) return `${typing}, select, [type=range], .scrolls`;
  return key === " " ? `${typing}, select, button, summary, [type=checkbox]` : `${typing}, select`;
}
