/** @import { Model } from "../live/model.js" */
import { address } from "../base/boot.js";
import { byId, setText } from "../base/dom.js";
import { plain, readAnswer, t } from "../base/words.js";
import { download } from "./files.js";

/** The Share dialog's button that has the server record a replay. @param {Model} model @param {"run" | "race"} kind */
export function setUpReplayButton(model, kind) {
  const [button, status] = [byId("save-replay"), byId("sharing-status")];
  button.onclick = async () => {
    if (button.ariaDisabled === "true") return;
    button.ariaDisabled = "true";
    setText(status, t("recording"));
    setText(status, await record().catch(() => t("server-unreachable")));
    button.ariaDisabled = null;
  };

  /** @returns {Promise<string>} why it failed, or "" */
  async function record() {
    const { run, problem, stored, controls, frame } = model.now;
    const opening = {
      type: "open",
      [kind]: { ...run, problem: JSON.parse(problem ?? "") },
      stored: stored ?? "",
      unit: controls?.unit,
      speed: controls?.speed,
    };
    const body = JSON.stringify({ opening, last: frame?.frontier ?? 0 });
    const response = await fetch(address("api/replay"), { method: "POST", body });
    if (!response.ok) return plain((await readAnswer(response)).error);
    download(`${kind}.html`, await response.blob());
    return "";
  }
}
