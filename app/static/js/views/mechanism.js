/** @import { PanelLayer, Send } from "../types.js" */
/** @import { Model } from "../live/model.js" */
import { byId, find, setText } from "../base/dom.js";
import { t } from "../base/words.js";
import { MatrixView } from "./matrix.js";
import { PlotView } from "./plot.js";
import { StatesView } from "./states.js";
import { showTable } from "./table.js";
import { Tabs } from "./tabs.js";

/**
 * The middle panel: whichever matrix, table or graph the solver shows. With none, the map takes its room.
 * @param {Model} model
 * @param {Send | null} send
 */
export function setUpMechanism(model, send) {
  const elements = {
    states: byId("states"),
    matrix: byId("neurons"),
    table: byId("table"),
    plot: byId("plot"),
  };
  const states = new StatesView(find("#states", HTMLCanvasElement), model, send);
  const matrix = new MatrixView(find("#neurons", HTMLCanvasElement), model, send);
  const plot = new PlotView(find("#plot", HTMLCanvasElement));
  const tabs = new Tabs(byId("mechanism-tabs"), update, "panel");
  model.watch(["frame", "setup"], update);

  /** The canvas that shows now, if one does. */
  return () => [states, matrix, plot].map(({ surface }) => surface).find(({ visible }) => visible);

  function update() {
    const { frame, setup, map } = model.now;
    if (!frame || !setup) return;
    const layers = /** @type {PanelLayer[]} */ (frame.layers.filter(({ layer }) => layer in elements));
    layers.sort((a, b) => Number(b.layer === "states") - Number(a.layer === "states"));
    const names = layers.map((each) => tabName(each, map?.kind));
    const chosen = tabs.offer(names);
    const shown = layers[chosen] ?? layers[0];
    // While the first cities are being placed, the map must not change size under the pointer.
    if ((map?.count ?? 0) > 3 || shown) byId("mechanism").hidden = !shown;
    setText(byId("mechanism-title"), t(setup.question));
    for (const [kind, element] of Object.entries(elements)) element.hidden = kind !== shown?.layer;
    if (shown?.layer === "matrix") matrix.show(shown);
    else if (shown?.layer === "table") showTable(elements.table, shown, send);
    else if (shown?.layer === "plot") plot.show(shown);
    else if (shown?.layer === "states") states.show(shown);
  }
}

/** @param {PanelLayer} layer @param {string | undefined} problemKind */
function tabName(layer, problemKind) {
  if (layer.layer === "table" && !layer.name && problemKind === "network") return "theorems-tab";
  return ("name" in layer && layer.name) || `${layer.layer}-tab`;
}
