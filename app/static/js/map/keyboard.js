/** @import { Pair } from "../types.js" */
/** @import { MapTool } from "./editor.js" */
/** @import { MapView } from "./view.js" */
import { clamp } from "../base/dom.js";

const STRIDE_PIXELS = 16;

/** @type {Record<string, Pair>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * While the map has focus, the arrows move a cursor that does what a pointer does.
 * @param {MapView} view
 * @param {() => MapTool | null} tool
 */
export function followKeyboard(view, tool) {
  const { surface, camera } = view;
  let [dragging, visited] = [false, -1];
  const centre = () => /** @type {Pair} */ ([surface.width / 2, surface.height / 2]);
  const cityUnder = () => view.scene?.cityAt(view.cursor ?? centre(), STRIDE_PIXELS / 2) ?? null;

  /** Carry the selected city along. At the edge, the map moves instead. @param {Pair} direction @param {boolean} turn */
  function move([dx, dy], turn) {
    if (turn) return camera.dimensions === 3 ? camera.turn(20 * dx, 20 * dy) : camera.pan(-40 * dx, -40 * dy);
    const [x, y] = (view.cursor ?? centre()).map((value, axis) => value + STRIDE_PIXELS * [dx, dy][axis]);
    view.cursor = [clamp(x, 10, surface.width - 10), clamp(y, 10, surface.height - 10)];
    camera.pan(view.cursor[0] - x, view.cursor[1] - y);
    if (view.selected !== null) tool()?.drag?.(view.selected, view.cursor, dragging);
    dragging = view.selected !== null;
  }

  function nextCity() {
    const { scene } = view;
    if (scene?.visible.length) view.cursor = scene.at(scene.visible[++visited % scene.visible.length]);
  }

  /** @type {Record<string, () => void>} */
  const actions = {
    Enter: () => tool()?.tap(view.cursor ?? centre(), view.selected ?? cityUnder()),
    Delete: () => tool()?.remove?.(view.selected ?? cityUnder()),
    Backspace: () => actions.Delete(),
    n: nextCity,
    "+": () => camera.zoomAt(1.4, view.cursor ?? centre()),
    "=": () => actions["+"](),
    "-": () => camera.zoomAt(1 / 1.4, view.cursor ?? centre()),
    0: () => view.fit(),
  };

  surface.canvas.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || !(event.key in ARROWS || event.key in actions)) return;
    event.preventDefault();
    if (event.key in ARROWS) move(ARROWS[event.key], event.shiftKey);
    else {
      dragging = false;
      actions[event.key]();
    }
    view.model.set("hover", cityUnder());
  };

  surface.canvas.onfocus = surface.canvas.onblur = ({ type }) => {
    view.cursor = type === "focus" ? centre() : null;
    view.model.set("hover", null);
    view.request();
  };
}
