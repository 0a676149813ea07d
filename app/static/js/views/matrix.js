/** @import { MatrixLayer, Pair, Send } from "../types.js" */
/** @import { Model } from "../live/model.js" */
import { clamp } from "../base/dom.js";
import { offers } from "../base/offered.js";
import { Pointing } from "../base/pointing.js";
import { asCanvas, pixelOf } from "../base/raster.js";
import { Surface, segment, stroke } from "../base/surface.js";
import { colour, font, magnification } from "../base/theme.js";
import { ARROWS } from "../map/keyboard.js";
import { cityName } from "../map/scene.js";
import { describe, matrixInWords } from "./description.js";

const FIRING = 128;
const SMALLEST_TILE = 13; // pixels; smaller cells have no gaps and no dots

/** The neurons, a row a city and a column a stop or a city, with each row's and column's sum. */
export class MatrixView {
  /** @type {MatrixLayer | null} */
  layer = null;
  #box = { left: 0, top: 0, cell: 1 };

  /** @param {HTMLCanvasElement} canvas @param {Model} model @param {Send | null} send null only watches */
  constructor(canvas, model, send) {
    this.model = model;
    this.surface = new Surface(canvas, (pen, width, height) => this.paint(pen, width, height));
    model.watch(["hover"], () => this.surface.paint());
    if (send) this.#listen(canvas, send);
  }

  /** @param {MatrixLayer} layer */
  show(layer) {
    this.layer = layer;
    describe(this.surface.canvas, () => matrixInWords(layer, (row) => this.#rowName(layer, row)));
    this.surface.paint();
  }

  /** @param {CanvasRenderingContext2D} pen @param {number} width @param {number} height */
  paint(pen, width, height) {
    const { layer } = this;
    if (!layer) return;
    const [rows, columns] = layer.shape;
    const type = 14 * magnification();
    const names = Array.from({ length: rows }, (_, row) => this.#rowName(layer, row));
    const margin = Math.min(5, 0.62 * Math.max(...names.map((name) => name.length)) + 0.9) * type;
    const [header, bars] = [1.5 * type, layer.sums ? 2.2 * type : 0];
    const fitting = Math.min(64, (width - margin - bars) / columns, (height - header - bars) / rows);
    const cell = fitting < SMALLEST_TILE ? fitting : Math.floor(fitting); // whole pixels, for even gaps
    const left = Math.round((width - cell * columns + margin - bars) / 2);
    this.#box = { left, top: Math.round((height - cell * rows + header - bars) / 2), cell };

    this.#image(pen, layer);
    if (cell >= SMALLEST_TILE) this.#tiles(pen, layer);
    const focus = this.model.now.frame?.focus;
    this.#captions(pen, names, columns, margin, [focus?.[0] ?? this.model.now.hover ?? -1, focus?.[1] ?? -1]);
    if (layer.sums) this.#sums(pen, layer, bars);
    if (layer.active) this.#outline(pen, layer.active, colour("ink"), 1.5);
    if (focus && focus[0] < rows && focus[1] < columns) {
      this.#outline(pen, focus, colour("ink"), 5);
      this.#outline(pen, focus, colour("highlight"), 2.5);
    }
  }

  /** @param {MatrixLayer} layer @param {number} row */
  #rowName(layer, row) {
    const { map } = this.model.now;
    const name = layer.rows_are_cities && map ? cityName(map, row) : String(row + 1);
    return name.length > 9 ? `${name.slice(0, 8)}…` : name;
  }

  /** Gaps between the cells. A firing neuron gets a dot, so that "on" does not rest on judging a shade. @param {CanvasRenderingContext2D} pen @param {MatrixLayer} layer */
  #tiles(pen, { shape: [rows, columns], values }) {
    const { left, top, cell } = this.#box;
    pen.fillStyle = colour("panel");
    for (let row = 0; row <= rows; row++) pen.fillRect(left - 1, top + cell * row - 1, cell * columns + 2, 2);
    for (let column = 0; column <= columns; column++)
      pen.fillRect(left + cell * column - 1, top, 2, cell * rows);
    for (let index = 0; index < rows * columns; index++) {
      const [x, y] = [left + cell * (index % columns), top + cell * Math.floor(index / columns)];
      if (values[index] < FIRING) continue;
      pen.beginPath();
      pen.arc(x + cell / 2, y + cell / 2, cell / 9, 0, 2 * Math.PI);
      pen.fill();
    }
  }

  /** @param {CanvasRenderingContext2D} pen @param {MatrixLayer} layer */
  #image(pen, { shape: [rows, columns], values }) {
    const { left, top, cell } = this.#box;
    const ink = pixelOf(colour("state"));
    const image = new ImageData(columns, rows);
    const pixels = new Uint32Array(image.data.buffer);
    for (let index = 0; index < pixels.length; index++) {
      pixels[index] = ink | (values[index] << 24);
    }

    pen.fillStyle = colour("well");
    pen.fillRect(left, top, cell * columns, cell * rows);
    pen.imageSmoothingEnabled = cell < 1;
    pen.drawImage(asCanvas(image), left, top, cell * columns, cell * rows);
  }

  /** @param {CanvasRenderingContext2D} pen @param {string[]} names @param {number} columns @param {number} margin @param {Pair} lit */
  #captions(pen, names, columns, margin, [litRow, litColumn]) {
    const { left, top, cell } = this.#box;
    const size = clamp(0.8 * cell, 11, 14 * magnification());
    const numbers = Array.from({ length: columns }, (_, column) => String(column + 1));
    const columnNames = this.layer?.columns_are_cities ? names : numbers;
    if (litRow >= 0 && litRow < names.length) {
      stroke(pen, { colour: colour("highlight"), width: 2.5 }, () =>
        pen.roundRect(left - margin, top + cell * litRow, margin + cell * columns, cell, 4),
      );
    }
    /** @param {number} row */
    const name = (row) =>
      Object.assign(pen, { textAlign: "right" }).fillText(
        names[row],
        left - 6,
        top + cell * (row + 0.5),
        margin - 6,
      );
    /** @param {number} column */
    const number = (column) =>
      Object.assign(pen, { textAlign: "center" }).fillText(
        columnNames[column],
        left + cell * (column + 0.5),
        top - 0.7 * size,
      );
    Object.assign(pen, { font: font(size), fillStyle: colour("muted") });
    captioned(names.length, size / cell, litRow).forEach(name);
    const widest = Math.max(...columnNames.map((each) => each.length));
    captioned(columns, (size * (widest < 2 ? 1 : 0.85 * widest - 0.25)) / cell, litColumn).forEach(number);
    if (litRow < 0 || litRow >= names.length) return;
    Object.assign(pen, { font: font(size, 800), fillStyle: colour("ink") });
    name(litRow);
    if (litColumn >= 0 && litColumn < columns) number(litColumn);
  }

  /** Each sum should reach the dashed line, which is the total. @param {CanvasRenderingContext2D} pen @param {MatrixLayer} layer @param {number} room */
  #sums(pen, { shape: [rows, columns], sums, total }, room) {
    const { left, top, cell } = this.#box;
    const [right, bottom, one] = [left + cell * columns + 5, top + cell * rows + 5, (room - 6) / 1.5];
    const [inset, thickness] = cell > 6 ? [0.22 * cell, 0.56 * cell] : [0, cell];
    sums?.forEach((line, across) => {
      Array.from(line, (sum) => sum / 127.5).forEach((sum, index) => {
        pen.fillStyle = colour(Math.abs(sum - 1) * total >= 0.5 ? "invalid" : across ? "column" : "row");
        pen.globalAlpha = 0.7;
        const [along, length] = [cell * index + inset, Math.max(1.5, one * Math.min(sum, 1.5))];
        if (across) pen.fillRect(left + along, bottom, thickness, length);
        else pen.fillRect(right, top + along, length, thickness);
      });
    });
    stroke(pen, { colour: colour("ink"), width: 1, dash: [3, 3] }, () => {
      segment(pen, [right + one, top], [right + one, bottom - 5]);
      segment(pen, [left, bottom + one], [right - 5, bottom + one]);
    });
    Object.assign(pen, { font: font(12 * magnification()), fillStyle: colour("muted"), textAlign: "center" });
    pen.fillText(`Σ=${total}`, right + 0.65 * one, bottom + one);
  }

  /** @param {CanvasRenderingContext2D} pen @param {Pair} neuron @param {string} tint @param {number} width */
  #outline(pen, [row, column], tint, width) {
    const { left, top, cell } = this.#box;
    stroke(pen, { colour: tint, width }, () =>
      pen.roundRect(left + cell * column, top + cell * row, cell, cell, cell / 8),
    );
  }

  /** @param {HTMLCanvasElement} canvas @param {Send} send */
  #listen(canvas, send) {
    const pointing = new Pointing(send);
    const toggle = () => {
      const [layer, at] = [this.layer, pointing.at];
      if (!layer?.click || !at || !offers("neurons")) return;
      const off = layer.values[at[0] * layer.shape[1] + at[1]] < FIRING;
      send({ type: "pause" });
      send({ type: "act", action: { name: layer.click, values: [...at, Number(off)] } });
    };
    canvas.onpointermove = (event) =>
      event.pointerType !== "touch" && pointing.moveTo(this.#neuronUnder(event));
    canvas.onpointerleave = (event) => event.pointerType !== "touch" && pointing.moveTo(null);
    // A finger cannot hover, so its first tap points and its second one sets.
    canvas.onclick = (event) => {
      const at = this.#neuronUnder(event);
      if (pointing.isAt(at)) toggle();
      else pointing.moveTo(at);
    };
    canvas.onblur = () => canvas.matches(":hover") || pointing.moveTo(null);
    canvas.onkeydown = (event) => {
      if (event.key === "Enter") toggle();
      if (!(event.key in ARROWS) || !this.layer) return;
      event.preventDefault();
      const [[dx, dy], [rows, columns], at] = [ARROWS[event.key], this.layer.shape, pointing.at];
      pointing.moveTo(at ? [clamp(at[0] + dy, 0, rows - 1), clamp(at[1] + dx, 0, columns - 1)] : [0, 0]);
    };
  }

  /** @param {MouseEvent} event @returns {Pair | null} */
  #neuronUnder(event) {
    const [[x, y], { left, top, cell }] = [this.surface.locate(event), this.#box];
    const [row, column] = [Math.floor((y - top) / cell), Math.floor((x - left) / cell)];
    const [rows, columns] = this.layer?.shape ?? [0, 0];
    return row >= 0 && column >= 0 && row < rows && column < columns ? [row, column] : null;
  }
}

/**
 * The lines that get a plain caption: those with round numbers, clear of each other and of the lit one.
 * @param {number} count @param {number} room that a caption needs, in lines @param {number} lit
 */
function captioned(count, room, lit) {
  const stride = [1, 2, 5, 10, 20, 50].find((each) => each >= room) ?? 100;
  const ticked = (/** @type {number} */ line) =>
    (line + 1) % stride === 0 || (line === 0 && stride - 1 >= room);
  return [...Array(count).keys()].filter(
    (line) => ticked(line) && (lit < 0 || Math.abs(line - lit) >= Math.max(1, room)),
  );
}
