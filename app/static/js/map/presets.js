/** @import { Send } from "../types.js" */
import { byId, find } from "../base/dom.js";

/** The menu of ready-made cities. @param {Send} send */
export function setUpPresets(send) {
  const count = find("#preset-count", HTMLInputElement);
  for (const button of byId("presets").querySelectorAll("button")) {
    button.onclick = () => send({ type: "preset", name: button.value, count: count.valueAsNumber || 12 });
  }
}
