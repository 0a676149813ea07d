// The words of an exported figure.
/** @import { Topics } from "../types.js" */
/** @import { Surface } from "../base/surface.js" */
import { segment, stroke } from "../base/surface.js";
import { colour, font } from "../base/theme.js";
import { formatNumber, t } from "../base/words.js";

const LEADING = 1.35; // of the type size
const [SWATCH, SPACE] = [26, 14];
const WORDS = /\p{Script=Han}|[^\s\p{Script=Han}]+|\s+/gu;
/** How a legend's classes draw their lines. @type {Record<string, {width: number, alpha?: number}>} */
const LINES = {
  "bold-line": { width: 4 },
  "thin-line": { width: 1.5 },
  "pale-line": { width: 8, alpha: 0.3 },
};

/**
 * Words that stay on one line.
 * @typedef {{text: string, tint: string, size: number, weight: number, gap?: number, line?: {width: number, alpha?: number}}} Phrase
 */

/** What was run, on what, how far, and with what result. @param {Partial<Topics>} now @returns {Phrase[]} */
export function titleOf({ setup, map, run, frame, controls, best }) {
  const solver = setup?.solvers.find(({ name }) => name === setup.solver);
  const unit = setup?.units.find(({ counter }) => counter === controls?.unit);
  const cities = map?.kind === "cities";
  const length = typeof best?.length === "number" ? formatNumber(best.length) : "—";
  const facts = [
    map?.title,
    cities && t("city-count", { count: map.count }),
    run && t("seed-number", { seed: run.seed }),
    unit && `${t(unit.name)} ${frame?.count}`,
    cities && best && `${t("best-length")} ${length}`,
  ];
  const style = { tint: colour("ink"), gap: SPACE };
  return [
    ...(solver ? [{ ...style, text: t(solver.title), size: 19, weight: 700 }] : []),
    ...facts.flatMap((text) => (text ? { ...style, text, size: 15, weight: 400 } : [])),
  ];
}

/** A panel's question and legend, and what the page leaves to pointing. @param {Surface} surface @param {Partial<Topics>} now @returns {Phrase[]} */
export function headingOf({ canvas }, now) {
  const elements = [...(canvas.closest(".panel")?.querySelectorAll("h2, .legend > li:not([hidden])") ?? [])];
  const heading = elements.map((element) => ({
    text: [...element.childNodes].map(({ textContent }) => textContent).join(" "),
    tint: getComputedStyle(element).color,
    size: element.nodeName === "H2" ? 16 : 14,
    weight: 700,
    gap: SPACE,
    line: [...element.classList].map((name) => LINES[name]).find(Boolean),
  }));
  const notes = notesOn(canvas.id, now).map((key) => t(key));
  return [...heading, ...inWords(notes.join(" "), { tint: colour("muted"), size: 13, weight: 400 })];
}

/** @param {string} canvas its id @param {Partial<Topics>} now */
function notesOn(canvas, { map, frame }) {
  if (canvas === "map")
    return map?.graticule?.length ? ["kilometres"] : map?.scaled ? ["laid-out-by-scaling"] : [];
  if (canvas === "diagram") return ["figure-diagram"];
  const matrix = frame?.layers.find((layer) => layer.layer === "matrix");
  if (canvas !== "neurons" || !matrix) return [];
  return [matrix.rows_are_cities && "figure-axes", "figure-shades", matrix.sums && "figure-sums"].flatMap(
    (key) => key || [],
  );
}

/** The page's sentence in its colours, less its advice on what to press. @param {Element} element */
export function sentenceOf(element) {
  return [...element.childNodes].flatMap((node) => {
    const marked = node instanceof Element;
    if (marked && node.matches(".advice")) return [];
    const tint = marked ? getComputedStyle(node).color : colour("ink");
    return inWords(node.textContent ?? "", { tint, size: 15, weight: marked ? 700 : 400 });
  });
}

/** @param {string} text @param {Omit<Phrase, "text">} style @returns {Phrase[]} */
const inWords = (text, style) => (text.match(WORDS) ?? []).map((word) => ({ ...style, text: word }));

/** Write phrases, wrapped. Returns the height taken. @param {CanvasRenderingContext2D} pen @param {Phrase[]} phrases @param {number[]} place */
export function write(pen, phrases, [left, top, width]) {
  let [x, y, leading] = [0, 0, LEADING * (phrases[0]?.size ?? 0)];
  for (const { text, tint, size, weight, gap = 0, line } of phrases) {
    Object.assign(pen, { font: font(size, weight), fillStyle: tint, textAlign: "left" });
    const indent = line ? SWATCH : 0;
    const length = Math.min(width, indent + pen.measureText(text).width);
    if (x && text.trim() && x + length > width) [x, y, leading] = [0, y + leading, LEADING * size];
    const [start, middle] = [left + x, top + y + leading / 2];
    if (line)
      stroke(pen, { ...line, colour: tint }, () => segment(pen, [start + 4, middle], [start + 18, middle]));
    if (text.trim()) pen.fillText(text.trimEnd(), start + indent, middle, width - indent);
    x += length + gap;
  }
  return y + leading;
}
