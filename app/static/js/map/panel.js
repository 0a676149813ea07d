/** @import { Send } from "../types.js" */
/** @import { Model } from "../live/model.js" */
import { boot } from "../base/boot.js";
import { setUpChallenge } from "../presenting/challenge.js";
import { byId, find, setText } from "../base/dom.js";
import { t } from "../base/words.js";
import { TourDrawing } from "./drawing.js";
import { setUpOptimum } from "../views/optimum.js";
import { setUpDrawnLength } from "../views/score.js";
import { CityEditor } from "./editor.js";
import { setUpImport } from "./import.js";
import { followKeyboard } from "./keyboard.js";
import { setUpLegend } from "./legend.js";
import { followPointer } from "./pointer.js";
import { setUpPresets } from "./presets.js";
import { pointAtRoads } from "./roads.js";
import { MapView } from "./view.js";

/** The "Which route?" panel: the map with its tools. @param {Model} model @param {Send} send */
export function setUpMapPanel(model, send) {
  const view = new MapView(find("#map", HTMLCanvasElement), model);
  const editor = new CityEditor(view, send);
  const drawing = new TourDrawing(view, send);
  const editable = boot.shown.includes("cities");
  const tool = () => (drawing.active ? drawing : editable ? editor : null);
  followPointer(view, tool);
  followKeyboard(view, tool);
  pointAtRoads(view, send);
  for (const [id, byHand] of Object.entries({ polish: false, "polish-hand": true })) {
    byId(id).onclick = () => send({ type: "polish", by_hand: byHand });
  }
  setUpChallenge(model, send, drawing);
  if (editable) setUpImport(model, send, (tour) => drawing.adopt(tour));
  setUpOptimum(model, view);
  setUpDrawnLength(view);
  setUpLegend(byId("map-legend"), view);

  byId("fit").onclick = () => view.fit();
  setUpPresets(send);

  document.addEventListener("keydown", (event) => {
    const { target } = event;
    if (event.defaultPrevented || (target instanceof Element && target.closest("input, textarea, dialog")))
      return;
    const key = event.key.toLowerCase();
    // With the focus on a control, these keys are not meant for the map.
    if ((key === "delete" || key === "backspace") && target === document.body) {
      const pointedAt = view.surface.canvas.matches(":hover") ? model.now.hover : null;
      tool()?.remove(view.selected ?? pointedAt ?? null);
    }
    if (key === "escape") editor.select(null);
    if (tool() && (event.ctrlKey || event.metaKey) && (key === "z" || key === "y")) {
      event.preventDefault();
      const forward = key === "y" || event.shiftKey;
      if (!drawing.active) send({ type: forward ? "redo" : "undo" });
      else if (forward) drawing.redo();
      else drawing.remove();
    }
  });

  model.watch(["map"], () => {
    const { map } = model.now;
    if (!map) return;
    const remarks = [map.title, t("city-count", { count: map.count })];
    if (map.graticule?.length) remarks.push(t("kilometres"));
    if (map.scaled) remarks.push(t("laid-out-by-scaling"));
    else if (map.dimensions === 3) remarks.push(t("drag-to-turn"));
    else if (editable) remarks.push(t("map-hint"));
    setText(byId("map-caption"), remarks.filter(Boolean).join(" · "));
  });
  return view;
}
