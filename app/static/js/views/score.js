/** @import { Model } from "../live/model.js" */
import { byId, make, refill, setText } from "../base/dom.js";
import { coloured, formatNumber, t } from "../base/words.js";

/** @param {Model} model */
export function setUpBestLength(model) {
  model.watch(["best"], () => {
    const length = model.now.best?.length ?? null;
    setText(byId("best-length"), length === null ? "—" : formatNumber(length));
    document.getElementById("polish")?.toggleAttribute("disabled", length === null);
  });
}

/** The solver's own few figures. @param {Model} model */
export function setUpFacts(model) {
  model.watch(["frame"], () => {
    const facts = model.now.frame?.facts ?? [];
    refill(byId("facts"), facts, () =>
      facts.map(([label, value]) =>
        make("p", {}, make("span", {}, t(label)), make("b", {}, ...coloured(value))),
      ),
    );
  });
}
