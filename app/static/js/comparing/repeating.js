// Runs are seeded, so after a restart of the server the same command brings the same result back.
/** @import { Command } from "../types.js" */
/** @import { Model } from "../live/model.js" */
import { boot } from "../base/boot.js";
import { kept } from "../base/storage.js";

const KEY = `experiment${boot.embedded === null ? "" : "-embedded"} repeat`;

/** @param {Model} model */
const latest = ({ now: { repeat } }) => (repeat === undefined ? kept.getItem(KEY) : repeat);

/** @param {Model} model @returns {Command[]} */
export function repeating(model) {
  const command = latest(model);
  return command ? [JSON.parse(command)] : [];
}

/** @param {Model} model */
export function keepResult(model) {
  const store = () => {
    try {
      kept.setItem(KEY, latest(model) ?? "");
    } catch {
      kept.removeItem(KEY); // too large for the browser's store, and an older result must not come back instead
    }
  };
  model.watch(["repeat"], store);
  addEventListener("pagehide", store);
}
