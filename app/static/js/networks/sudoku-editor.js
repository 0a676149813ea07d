/** @import { Send } from "../types.js" */
/** @import { Model } from "../live/model.js" */
/** @import { ProblemPicture } from "./pictures/picture.js" */
/** @import { Sudoku } from "./pictures/types.js" */
import { byId, clamp, find } from "../base/dom.js";
import { offers } from "../base/offered.js";
import { kept, recall } from "../base/storage.js";
import { t } from "../base/words.js";
import { ARROWS } from "../map/keyboard.js";
import { describe } from "../views/description.js";
import { Draft } from "./draft.js";
import { problemOf } from "./problem.js";

/** Typing clues. What the room refuses stays on the grid, to be put right. @param {ProblemPicture} picture @param {Model} model @param {Send} send */
export function setUpSudokuEditor(picture, model, send) {
  const [field, text] = [find("#clue", HTMLInputElement), find("#puzzle", HTMLInputElement)];
  const { canvas } = picture.surface;
  /** @type {Draft<Sudoku>} */
  const draft = new Draft(send);
  /** Clues that the room has not taken, and its puzzle then. @type {{puzzle: string, over: string} | null} */
  let typed = offers("cities") ? recall("typed-clues") : null;
  /** @type {Sudoku | null} */
  let taken = null;
  let cell = 0;
  const clues = () => typed?.puzzle ?? taken?.puzzle ?? "";

  /** @param {string | undefined} puzzle */
  function hold(puzzle) {
    typed = puzzle && taken ? { puzzle, over: taken.puzzle } : null;
    if (offers("cities")) kept.setItem("typed-clues", JSON.stringify(typed));
    text.value = clues().replaceAll("0", ".");
  }

  /** @param {string} puzzle */
  function change(puzzle) {
    if (puzzle === clues()) return;
    hold(puzzle);
    draft.propose({ kind: "sudoku", puzzle });
    show();
  }

  /** The room says what is wrong with any other text. @param {string} written */
  function read(written) {
    const puzzle = written.replace(/[\s|+-]/g, "").replaceAll(".", "0");
    if (/^\d{81}$/.test(puzzle)) change(puzzle);
    else send({ type: "problem", problem: { kind: "sudoku", puzzle } });
  }

  /** The field lies over its cell, so that a phone offers its keypad. @param {number} wanted */
  function select(wanted) {
    cell = clamp(wanted, 0, 80);
    const [x, y, half] = picture.drawing?.placeOf(9 * cell) ?? [0, 0, 0];
    const [left, top, size] = [x - half, y - half, 2 * half].map((pixels) => `${pixels}px`);
    Object.assign(field.style, { left, top, width: size, height: size });
    field.ariaLabel = t("clue-at", { row: Math.floor(cell / 9) + 1, column: (cell % 9) + 1 });
  }

  /** @param {string} digit */
  const write = (digit) => change(clues().slice(0, cell) + digit + clues().slice(cell + 1));

  canvas.onclick = (event) => {
    const neuron = picture.drawing?.neuronAt(picture.surface.locate(event)) ?? -1;
    if (neuron < 0 || !offers("cities")) return;
    select(Math.floor(neuron / 9));
    field.focus();
  };
  field.onfocus = () => select(cell);
  field.oninput = (event) => {
    if (event instanceof InputEvent && event.isComposing) return;
    const entered = field.value;
    field.value = "";
    if (entered.length > 1) return read(entered);
    if (!/[\d. ]/.test(entered)) return;
    write(/\d/.test(entered) ? entered : "0");
    select(cell + 1);
  };
  field.addEventListener("compositionend", () => field.dispatchEvent(new Event("input")));
  field.onkeydown = ({ key }) => {
    if (key in ARROWS) select(cell + ARROWS[key][0] + 9 * ARROWS[key][1]);
    if (key === "Backspace" && clues()[cell] === "0") select(cell - 1);
    if (key === "Backspace" || key === "Delete") write("0");
    if (key === "Escape") field.blur();
  };
  text.onfocus = () => text.select();
  text.onchange = () => read(text.value);
  text.oninput = (event) =>
    event instanceof InputEvent && event.inputType === "insertFromPaste" && read(text.value);
  byId("clear-clues").onclick = () => change("0".repeat(81));

  model.watch(["map"], () => {
    const [sudoku, stayed] = [problemOf(model, "sudoku"), Boolean(taken)];
    const isNews = draft.isNews(sudoku);
    taken = sudoku;
    if (!sudoku) return;
    const returning = !stayed && typed?.over === sudoku.puzzle;
    hold(isNews ? (returning ? typed?.puzzle : undefined) : draft.latest?.puzzle);
  });
  model.watch(["map", "frame"], show);

  function show() {
    if (!taken) return;
    const { frame } = model.now;
    /** @type {Sudoku} */
    const sudoku = { kind: "sudoku", puzzle: clues() };
    picture.show(sudoku, typed ? [] : (frame?.layers ?? []), frame?.focus);
    describe(canvas, () => gridInWords(sudoku.puzzle, picture.shown?.on));
  }
}

/** Row after row, with a dash for a cell that has no digit. @param {string} puzzle @param {ArrayLike<number> | undefined} on */
function gridInWords(puzzle, on) {
  const cells = [...puzzle].map((clue, cell) => {
    const digits = [1, 2, 3, 4, 5, 6, 7, 8, 9].filter(
      (digit) => on?.[9 * cell + digit - 1] ?? digit === Number(clue),
    );
    return (digits.join("/") || "–") + (cell % 9 < 8 ? "" : ";");
  });
  return cells.join(" ");
}
