import { make } from "./dom.js";

/** @typedef {Node | string | (Node | string)[]} Cell */
/** @typedef {{cells: Cell[], className?: string, click?: () => void}} TableRow */

/**
 * A row that can be clicked starts with a button, for the keyboard.
 * @param {string[]} headings
 * @param {TableRow[]} rows
 */
export function makeTable(headings, rows) {
  const head = make("tr", {}, ...headings.map((heading) => make("th", { scope: "col" }, heading)));
  const body = rows.map(({ cells, className = "", click }) => {
    const contents = cells.map((cell, index) =>
      click && !index ? [make("button", {}, ...[cell].flat())] : [cell].flat(),
    );
    return make(
      "tr",
      { className, onclick: click },
      ...contents.map((content) => make("td", {}, ...content)),
    );
  });
  return make("table", {}, make("thead", {}, head), make("tbody", {}, ...body));
}
