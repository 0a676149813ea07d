// What each canvas shows, in words, for those who cannot see it.
/** @import { CityMap, Frame, MatrixLayer, Numbers, PlotLayer, StatesLayer } from "../types.js" */
import { make, setText } from "../base/dom.js";
import { formatNumber, t } from "../base/words.js";
import { cityName } from "../map/scene.js";

const MOST_NAMED = 60;
const DELAY_MILLISECONDS = 250;

/** @type {WeakMap<Element, {element: HTMLElement, timer: number}>} */
const descriptions = new WeakMap();
let made = 0;

/** Describe a canvas once it has stood still for a moment. @param {HTMLCanvasElement} canvas @param {() => string} words */
export function describe(canvas, words) {
  let known = descriptions.get(canvas);
  if (!known) {
    known = { element: make("p", { id: `description-${++made}` }), timer: 0 };
    canvas.append(known.element);
    canvas.setAttribute(
      "aria-describedby",
      `${known.element.id} ${canvas.getAttribute("aria-describedby") ?? ""}`.trim(),
    );
    descriptions.set(canvas, known);
  }
  const { element } = known;
  clearTimeout(known.timer);
  known.timer = setTimeout(() => setText(element, words()), DELAY_MILLISECONDS);
}

/** @template T @param {ArrayLike<T>} items @param {(item: T, index: number) => string} name */
function listed(items, name) {
  const names = Array.from({ length: Math.min(items.length, MOST_NAMED) }, (_, index) =>
    name(items[index], index),
  );
  return (names.join(", ") || t("none")) + (items.length > MOST_NAMED ? " …" : "");
}

/** @param {CityMap} map @param {Frame | undefined} frame @param {Numbers | null | undefined} best */
export function mapInWords(map, frame, best) {
  const { count, dimensions, positions } = map;
  /** @param {number} city */
  const placed = (city) => {
    const coordinates = Array.from({ length: dimensions }, (_, axis) =>
      formatNumber(positions[city * dimensions + axis]),
    );
    return `${cityName(map, city)} (${coordinates.join(" ")})`;
  };
  /** @param {string} key @param {Numbers | null | undefined} order */
  const route = (key, order) =>
    order ? t(key, { route: listed(order, (city) => cityName(map, city)) }) : "";
  const present = frame?.layers.find((layer) => layer.layer === "tour")?.order;
  const cities = t("cities-in-words", {
    count,
    cities: listed({ length: count }, (_, city) => placed(city)),
  });
  return [route("tour-in-words", present), route("best-in-words", best), cities].filter(Boolean).join(" ");
}

/** @param {Pick<MatrixLayer, "values" | "shape">} layer @param {(row: number) => string} rowName */
export function matrixInWords({ values, shape: [rows, columns] }, rowName) {
  const firing = Array.from(values).flatMap((value, index) => (value >= 128 ? [index] : []));
  const neurons = listed(
    firing,
    (index) => `${rowName(Math.floor(index / columns))}:${(index % columns) + 1}`,
  );
  return t("matrix-in-words", { rows, columns, neurons });
}

/** @param {string} label @param {Numbers} values */
export function curveInWords(label, values) {
  if (!values.length) return "";
  const [first, last] = [values[0], values[values.length - 1]].map(formatNumber);
  const [low, high] = [Math.min(...values), Math.max(...values)].map(formatNumber);
  return t("curve-in-words", { label: t(label), first, last, low, high });
}

/** @param {PlotLayer} plot */
export const plotInWords = ({ lines }) => lines.map(({ label, y }) => curveInWords(label, y)).join(" ");

/** @param {StatesLayer} layer @param {(state: number) => string} name */
export function statesInWords({ energies, equilibria, minima, cyclic, present }, name) {
  /** @param {Numbers} states */
  const named = (states) =>
    listed(states, (state) => `${name(state)} (E = ${formatNumber(energies[state])})`);
  return t("states-in-words", {
    present: named([present]),
    equilibria: named(equilibria),
    minima: named(minima),
    cyclic: named(cyclic),
  });
}
