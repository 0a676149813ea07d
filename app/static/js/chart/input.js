// Rewinding, zooming and panning the chart, by pointer, wheel and keys.
/** @import { Send } from "../types.js" */
/** @import { ChartView } from "./view.js" */
import { byId, clamp } from "../base/dom.js";
import { offers } from "../base/offered.js";

const BUTTON_FACTOR = 4;
const WHEEL_PIXELS = 250; // to zoom by a factor of e
const LINE_PIXELS = 30; // for a wheel that counts in lines
const TAP_PIXELS = 8;

/** @param {ChartView} view @param {Send} send */
export function followInput(view, send) {
  const { shown, surface, model } = view;
  /** @param {number} step */
  const rewind = (step) =>
    send({ type: "seek", step: clamp(Math.round(step), 0, model.now.frame?.frontier ?? 0) });
  const seek = offers("step-back") ? rewind : null;
  surface.canvas.classList.toggle("rewinds", Boolean(seek));
  byId("chart-in").onclick = () => shown.zoom(BUTTON_FACTOR);
  byId("chart-out").onclick = () => shown.zoom(1 / BUTTON_FACTOR);
  byId("chart-all").onclick = () => shown.showAll();
  followPointers(view, seek);
  followWheel(view);
  followKeys(view, seek);
}

/** One pointer rewinds, or pans from the axis. Two pinch. @param {ChartView} view @param {((step: number) => void) | null} seek */
function followPointers(view, seek) {
  const { shown, surface } = view;
  /** Where each pointer is, across the chart. @type {Map<number, number>} */
  const pointers = new Map();
  let drag = { from: 0, first: 0, pans: false, pinched: false, begun: false };

  surface.canvas.onpointerdown = (event) => {
    if (event.button) return;
    const [from, height] = surface.locate(event);
    surface.canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, from);
    const pans = !seek || Boolean(shown.zoomed && height > view.floor);
    // A finger may be the first of two, or about to scroll the page, so it does not rewind at once.
    const begun = event.pointerType !== "touch";
    drag = { from, first: shown.steps[0], pans, pinched: pointers.size > 1, begun };
    if (begun) move(from);
  };
  surface.canvas.onpointermove = (event) => {
    const [before, [at]] = [pointers.get(event.pointerId), surface.locate(event)];
    if (before === undefined) return;
    pointers.set(event.pointerId, at);
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    drag.begun ||= Math.abs(at - drag.from) > TAP_PIXELS;
    if (other !== undefined) pinch(Math.abs(before - other), Math.abs(at - other), other);
    else if (drag.begun) move(at);
  };
  surface.canvas.onpointerup = surface.canvas.onpointercancel = (event) => {
    if (pointers.delete(event.pointerId) && event.type === "pointerup" && !drag.begun) move(drag.from);
  };

  /** @param {number} at */
  function move(at) {
    if (drag.pinched) return;
    if (drag.pans) shown.panTo(drag.first + view.stepAt(drag.from) - view.stepAt(at));
    else seek?.(clamp(view.stepAt(at), ...shown.steps));
  }

  /** @param {number} before @param {number} after @param {number} still */
  function pinch(before, after, still) {
    if (Math.min(before, after) > TAP_PIXELS) shown.zoom(after / before, view.stepAt(still));
  }
}

/** @param {ChartView} view */
function followWheel(view) {
  const { shown, surface } = view;
  /** @param {WheelEvent} event */
  const turn = (event) => {
    const pixels = event.deltaMode ? LINE_PIXELS : 1;
    const sideways = event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY);
    if (!shown.zoomed && (sideways || event.deltaY > 0) && !event.ctrlKey) return; // the page may scroll
    event.preventDefault();
    const anchor = clamp(view.stepAt(surface.locate(event)[0]), ...shown.steps);
    if (sideways) shown.pan(((event.deltaX || event.deltaY) * pixels) / surface.width);
    else shown.zoom(Math.exp((-event.deltaY * pixels) / WHEEL_PIXELS), anchor);
  };
  surface.canvas.addEventListener("wheel", turn, { passive: false });
}

/** @param {ChartView} view @param {((step: number) => void) | null} seek */
function followKeys({ shown, surface, model }, seek) {
  surface.canvas.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { step, frontier } = model.now.frame ?? { step: 0, frontier: 0 };
    const [first, last] = [shown.steps[0], Math.min(shown.steps[1], frontier)];
    /** @param {number} sign */
    const arrow = (sign) =>
      event.shiftKey
        ? () => shown.pan(sign / 4)
        : seek && (() => seek(clamp(step + sign * Math.ceil((last - first) / 40), first, last)));
    const action = {
      "+": () => shown.zoom(BUTTON_FACTOR),
      "=": () => shown.zoom(BUTTON_FACTOR),
      "-": () => shown.zoom(1 / BUTTON_FACTOR),
      0: () => shown.showAll(),
      ArrowLeft: arrow(-1),
      ArrowRight: arrow(1),
      Home: seek && (() => seek(first)),
      End: seek && (() => seek(last)),
    }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  };
}
