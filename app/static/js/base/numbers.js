// Every number box is checked against its own min, max and step before its handlers hear of a change.
import { refuse, withdrawRefusal } from "./notice.js";
import { t } from "./words.js";

/** What each box held before the typing that is under way. @type {WeakMap<HTMLInputElement, string>} */
const before = new WeakMap();

/** Show the server's value, but never over what is being typed. @param {HTMLInputElement} box @param {string | number} value */
export function showNumber(box, value) {
  if (before.has(box)) before.set(box, String(value));
  else box.value = String(value);
}

export function guardNumberBoxes() {
  /** @param {string} type @param {(box: HTMLInputElement, event: Event) => unknown} react */
  const on = (type, react) =>
    document.addEventListener(
      type,
      (event) => {
        const box = event.target;
        if (box instanceof HTMLInputElement && box.type === "number") react(box, event);
      },
      true,
    );
  document.addEventListener("change", withdrawRefusal, true);
  document.addEventListener("pointerdown", ({ target }) => {
    if (target instanceof Element && target.closest("button")) withdrawRefusal();
  });
  on("beforeinput", (box) => before.has(box) || before.set(box, box.value));
  on("change", (box, event) => accept(box) || event.stopPropagation());
  // Letters in an empty box make no change event, and Enter would submit a form with the value put back.
  on("focusout", (box) => before.has(box) && accept(box));
  on("keydown", (box, event) => {
    if (event instanceof KeyboardEvent && event.key === "Enter" && !accept(box)) event.preventDefault();
  });
}

/** End the typing. A bad value is refused, and the old one put back. @param {HTMLInputElement} box */
function accept(box) {
  const [fault, old] = [faultOf(box), before.get(box)];
  before.delete(box);
  if (!fault && old !== undefined) withdrawRefusal(); // typing the old value again makes no change event
  if (!fault) return true;
  const name = box.dataset.label ?? box.ariaLabel ?? box.labels?.[0].textContent?.trim() ?? "";
  refuse(t(fault, { name, value: box.value, ge: Number(box.min), le: Number(box.max) }));
  box.value = old ?? box.defaultValue;
  return false;
}

/** A box may be empty if its placeholder says what that means. @param {HTMLInputElement} box */
function faultOf({ validity, value, placeholder }) {
  if (validity.badInput || (!value && !placeholder)) return "needs-number";
  if (validity.rangeUnderflow) return "too-small";
  if (validity.rangeOverflow) return "too-large";
  return validity.stepMismatch ? "not-whole" : "";
}
