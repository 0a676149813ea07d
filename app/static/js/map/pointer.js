/** @import { Pair } from "../types.js" */
/** @import { MapTool } from "./editor.js" */
/** @import { MapView } from "./view.js" */

const TAP_PIXELS = { mouse: 4, touch: 9 }; // a pointer that strays less than this has tapped
const REACH_PIXELS = { mouse: 7, touch: 18 };

/**
 * Mouse and touch: tap, drag a city, pan or turn, pinch and wheel.
 * @param {MapView} view
 * @param {() => MapTool | null} tool
 */
export function followPointer(view, tool) {
  const { surface, camera, model } = view;
  const { canvas } = surface;
  /** @type {Map<number, Pair>} */
  const fingers = new Map();
  /** @type {{start: Pair, city: number | null, moved: boolean} | null} */
  let press = null;

  /** @param {MouseEvent} event */
  const device = (event) =>
    event instanceof PointerEvent && event.pointerType === "touch" ? "touch" : "mouse";
  /** @param {MouseEvent} event */
  const cityUnder = (event) => view.scene?.cityAt(surface.locate(event), REACH_PIXELS[device(event)]) ?? null;

  canvas.onmousedown = (event) => event.preventDefault(); // focus is for the keyboard's cursor
  canvas.onpointerdown = (event) => {
    if (event.button) return;
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    canvas.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, surface.locate(event));
    press =
      fingers.size === 1 ? { start: surface.locate(event), city: cityUnder(event), moved: false } : null;
  };

  canvas.onpointermove = (event) => {
    const [from, to] = [fingers.get(event.pointerId), surface.locate(event)];
    if (!from) return hover(cityUnder(event));
    if (press && !press.moved && gap(press.start, to) < TAP_PIXELS[device(event)]) return;
    const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
    const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
    const editor = tool();
    if (other) camera.zoomAt(gap(to, other) / Math.max(1, gap(from, other)), other);
    else if (press && press.city !== null && editor?.drag) editor.drag(press.city, to, press.moved);
    else if (camera.dimensions === 3 && !event.shiftKey) camera.turn(dx, dy);
    else camera.pan(dx, dy);
    if (press) press.moved = true;
    fingers.set(event.pointerId, to);
    view.request();
  };

  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (press && !press.moved && event.type === "pointerup") tool()?.tap(press.start, press.city);
    fingers.delete(event.pointerId);
    press = null;
  };

  canvas.onpointerleave = () => hover(null);

  canvas.oncontextmenu = (event) => {
    const city = cityUnder(event);
    if (city === null || !tool()?.remove) return;
    event.preventDefault();
    press = null;
    tool()?.remove?.(city);
  };

  canvas.addEventListener("wheel", zoom, { passive: false });

  /** @param {WheelEvent} event */
  function zoom(event) {
    event.preventDefault();
    camera.zoomAt(Math.exp(-event.deltaY / (event.deltaMode ? 15 : 450)), surface.locate(event));
    view.request();
  }

  /** @param {number | null} city */
  function hover(city) {
    canvas.style.cursor = city === null ? "" : "pointer";
    if (city !== (model.now.hover ?? null)) model.set("hover", city);
  }
}

/** @param {Pair} a @param {Pair} b */
const gap = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
