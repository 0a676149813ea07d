/** @import { Row, Send, TableLayer } from "../types.js" */
import { make, refill } from "../base/dom.js";
import { roleName } from "../base/theme.js";
import { coloured, t } from "../base/words.js";

/** A solver's table. A row that offers an action starts with a button, and all of it can be clicked. */
export class TableView {
  /** @param {HTMLElement} element @param {Send | null} send null only watches */
  constructor(element, send) {
    this.element = element;
    this.send = send;
  }

  /** @param {TableLayer} layer */
  show(layer) {
    refill(this.element, layer, () => {
      const headings = layer.columns.map((column) => make("th", { scope: "col" }, t(column)));
      const rows = layer.rows.map((row) => this.#row(row, layer.click));
      return [make("table", {}, make("thead", {}, make("tr", {}, ...headings)), make("tbody", {}, ...rows))];
    });
  }

  /** @param {Row} row @param {string} action */
  #row({ cells, role, values, example }, action) {
    const { send } = this;
    const offered = Boolean(send && (example || (action && values)));
    const contents = cells.map((cell, index) =>
      offered && !index ? [make("button", {}, ...coloured(cell))] : coloured(cell),
    );
    const row = make("tr", {}, ...contents.map((content) => make("td", {}, ...content)));
    if (role !== null) row.className = `role-${roleName(role)}`;
    const command = example
      ? { type: "example", name: example }
      : { type: "act", action: { name: action, values } };
    if (offered) row.onclick = () => send?.(command);
    return row;
  }
}
