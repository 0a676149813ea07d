/** @import { Model } from "../live/model.js" */
/** @import { MapView } from "../map/view.js" */
import { byId, make, refill, setText } from "../base/dom.js";
import { coloured, formatNumber, t } from "../base/words.js";

/** @param {number | null} length */
const lengthOrDash = (length) => (length === null ? "—" : formatNumber(length));

/** @param {Model} model */
export function setUpBestLength(model) {
  model.watch(["best"], () => {
    const length = model.now.best?.length ?? null;
    setText(byId("best-length"), lengthOrDash(length));
    document.getElementById("polish")?.toggleAttribute("disabled", length === null);
  });
}

/** The length of the tour that the map draws boldly, in that tour's colour. @param {MapView} view */
export function setUpDrawnLength(view) {
  view.watch(() => {
    const [output, { bold }] = [byId("drawn-length"), view.contents];
    setText(output, lengthOrDash(bold?.length ?? null));
    output.className = bold ? `role-${bold.tint}` : "";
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
