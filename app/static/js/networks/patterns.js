/** @import { Pair, Patterns, Send } from "../types.js" */
/** @import { Model } from "../live/model.js" */
import { byId, clamp, find, make, refill } from "../base/dom.js";
import { Surface, circle, stroke } from "../base/surface.js";
import { colour } from "../base/theme.js";
import { t } from "../base/words.js";
import { ARROWS } from "../map/keyboard.js";
import { describe, matrixInWords } from "../views/description.js";
import { Draft } from "./draft.js";
import { problemOf } from "./problem.js";
import { Squares } from "./squares.js";

const SVG = "http://www.w3.org/2000/svg";

/** Drawing a cue, and storing patterns. @param {Model} model @param {Send} send */
export function setUpPatterns(model, send) {
  /** What is on the pad, which runs ahead of the room during a stroke. @type {string[]} */
  let pixels = [];
  let [ink, cursor] = ["", 0];
  /** Where the brush last was. @type {Pair} */
  let brush = [0, 0];
  /** @type {Draft<Patterns>} */
  const draft = new Draft(send);
  const broad = find("#broad-brush", HTMLInputElement);
  const surface = new Surface(find("#pad", HTMLCanvasElement), paint);
  const { canvas } = surface;
  const squares = () => new Squares(surface, Math.sqrt(pixels.length));

  /** @param {(patterns: Patterns) => Partial<Patterns>} changes */
  function change(changes = () => ({})) {
    const patterns = draft.latest ?? problemOf(model, "patterns");
    if (!patterns) return;
    const problem = { ...patterns, cue: pixels.join(""), ...changes(patterns) };
    pixels = [...problem.cue];
    surface.request();
    // The room will refuse too many, so later changes must not build on them.
    if (problem.stored.length > Number(byId("stored").dataset.limit)) send({ type: "problem", problem });
    else draft.propose(problem);
  }

  const random = () => pixels.map(() => (Math.random() < 0.5 ? "0" : "1")).join("");
  byId("store-drawing").onclick = () => change(({ stored }) => ({ stored: [...stored, pixels.join("")] }));
  byId("erase-drawing").onclick = () => change(() => ({ cue: "0".repeat(pixels.length) }));
  byId("store-random").onclick = () =>
    change(({ stored }) => ({ stored: [...stored, ...Array.from({ length: 5 }, random)] }));
  byId("forget-last").onclick = () => change(({ stored }) => ({ stored: stored.slice(0, -1) }));

  canvas.onpointerdown = canvas.onpointermove = (event) => {
    const place = surface.locate(event);
    if (event.type === "pointerdown" && squares().at(place) >= 0) {
      canvas.setPointerCapture(event.pointerId);
      [ink, brush] = [pixels[squares().at(place)] === "1" ? "0" : "1", place];
    }
    if (!ink) return;
    for (const square of squares().swept(brush, place, broad.checked ? 2 : 1)) pixels[square] = ink;
    brush = place;
    surface.request();
  };
  canvas.onpointerup = canvas.onpointercancel = () => {
    if (ink) change();
    ink = "";
  };
  canvas.onfocus = canvas.onblur = () => surface.request();
  canvas.onkeydown = (event) => {
    if (event.key === "Enter") {
      pixels[cursor] = pixels[cursor] === "1" ? "0" : "1";
      change();
    } else if (event.key in ARROWS) {
      event.preventDefault();
      const [dx, dy] = ARROWS[event.key];
      cursor = clamp(cursor + dx + dy * squares().side, 0, pixels.length - 1);
    }
    surface.request();
  };

  model.watch(["map"], () => {
    const patterns = problemOf(model, "patterns");
    const isNews = draft.isNews(patterns);
    if (!patterns) return;
    if (isNews && !ink) pixels = [...patterns.cue];
    refill(byId("stored"), patterns.stored, () =>
      patterns.stored.map((cue, index) => {
        const ariaLabel = t("use-pattern", { number: index + 1 });
        return make(
          "button",
          { ariaLabel, onclick: () => change(() => ({ cue })) },
          thumbnail(cue, patterns.side),
        );
      }),
    );
    surface.paint();
    const shape = /** @type {[number, number]} */ ([patterns.side, patterns.side]);
    describe(canvas, () =>
      matrixInWords({ shape, values: pixels.map((on) => 255 * Number(on)) }, (row) => String(row + 1)),
    );
  });

  return surface;

  /** @param {CanvasRenderingContext2D} pen */
  function paint(pen) {
    const grid = squares();
    grid.fill(pen, (square) => colour(pixels[square] === "1" ? "ink" : "well"), 1.5);
    if (!canvas.matches(":focus-visible")) return;
    stroke(pen, { colour: colour("state"), width: 3 }, () => circle(pen, grid.centre(cursor), grid.cell / 2));
  }
}

/** @param {string} pattern @param {number} side */
function thumbnail(pattern, side) {
  const [svg, path] = [document.createElementNS(SVG, "svg"), document.createElementNS(SVG, "path")];
  const squares = [...pattern].map((on, at) =>
    on === "1" ? `M${at % side} ${Math.floor(at / side)}h1v1h-1z` : "",
  );
  svg.setAttribute("viewBox", `0 0 ${side} ${side}`);
  path.setAttribute("d", squares.join(""));
  svg.append(path);
  return svg;
}
