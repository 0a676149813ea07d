/** @import { PanelLayer, Send } from "../types.js" */
/** @import { Model } from "../live/model.js" */
import { byId, find, setText } from "../base/dom.js";
import { t } from "../base/words.js";
import { MatrixView } from "./matrix.js";
import { PlotView } from "./plot.js";
import { TableView } from "./table.js";
import { Tabs } from "./tabs.js";

/**
 * The middle panel: whichever matrix, table or plot the solver shows. With none, the map takes its room.
 * @param {Model} model
 * @param {Send | null} send
 */
export function setUpMechanism(model, send) {
  const elements = { matrix: byId("neurons"), table: byId("table"), plot: byId("plot") };
  const matrix = new MatrixView(find("#neurons", HTMLCanvasElement), model, send);
  const table = new TableView(elements.table, send);
  const plot = new PlotView(find("#plot", HTMLCanvasElement));
  const tabs = new Tabs(byId("mechanism-tabs"), update);
  model.watch(["frame", "setup"], update);

  function update() {
    const { frame, setup, map } = model.now;
    if (!frame || !setup) return;
    const layers = /** @type {PanelLayer[]} */ (frame.layers.filter(({ layer }) => layer in elements));
    const shown =
      layers[tabs.offer(layers.map((each) => ("name" in each ? each.name : `${each.layer}-tab`)))];
    // While the first cities are being placed, the map must not change size under the pointer.
    if ((map?.count ?? 0) > 3 || shown) byId("mechanism").hidden = !shown;
    setText(byId("mechanism-title"), t(setup.question));
    for (const [kind, element] of Object.entries(elements)) element.hidden = kind !== shown?.layer;
    if (shown?.layer === "matrix") matrix.show(shown);
    else if (shown?.layer === "table") table.show(shown);
    else if (shown?.layer === "plot") plot.show(shown);
  }
}
