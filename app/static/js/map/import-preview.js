/** @import { Message } from "../types.js" */
import { boot } from "../base/boot.js";
import { byId, find, make, refill, setText } from "../base/dom.js";
import { plain, t } from "../base/words.js";

/** @typedef {{line: number, text: string}} LeftOut */

/**
 * What the server made of a file.
 * @typedef {object} Reading
 * @property {Message} [error]
 * @property {boolean} [averageable] the error goes if the two ways between cities are averaged
 * @property {string[][]} [rows]
 * @property {{title: string, metric: string}} [cities]
 * @property {number} [count]
 * @property {Message[]} [notes]
 * @property {number[]} [columns]
 * @property {number | null} [name_column]
 * @property {string | null} [encoding]
 * @property {boolean} [doubtful]
 * @property {LeftOut[]} [left_out] the rows that can be put back
 * @property {number[]} [tour]
 * @property {string} [stored]
 * @property {string} [elsewhere] a link, for a saved run that belongs on another page
 */

/** The sheet whose rows are listed as left out, and those rows. */
let listed = { sheet: "", rows: /** @type {LeftOut[]} */ ([]) };

/** @param {HTMLFormElement} form */
export function clearPreview(form) {
  form.reset();
  listed = { sheet: "", rows: [] };
  byId("reading-options").toggleAttribute("open", false);
}

/** The corrections, as a query. @param {HTMLFormElement} form */
export function chosenOptions(form) {
  const options = new URLSearchParams();
  new FormData(form).forEach((value, name) => options.set(name, String(value)));
  options.set(
    "keep_rows",
    keptRows(form)
      .map(({ line }) => line)
      .join(","),
  );
  return options;
}

/**
 * Say how a file was understood, and offer the corrections that suit it.
 * @param {HTMLFormElement} form
 * @param {Reading} reading
 * @param {"new" | "held" | "used"} state
 */
export function showPreview(form, reading, state) {
  const { error, notes = [], columns = [], encoding } = reading;
  const remarks = notes.map((note) => make("p", {}, plain(note)));
  byId("reading-summary").replaceChildren(verdict(reading, state === "used"), ...remarks);
  byId("reading-unchanged").hidden = state === "used";
  byId("reading-doubt").hidden = state !== "held" || Boolean(error);
  setText(byId("reading-done"), t(state === "held" ? "cancel" : "done"));
  byId("reading-average").hidden = !reading.averageable && !field(form, "asymmetric").checked;
  showRows(reading);
  showLeftOut(form, reading);

  if (reading.rows?.length) byId("reading-options").toggleAttribute("open", true);
  field(form, "columns").placeholder = columns.join(",");
  field(form, "name_column").placeholder = String(reading.name_column ?? "");
  const { options, value } = find("[name=encoding]", HTMLSelectElement, form);
  setText(options[0], encoding && !value ? t("detected", { encoding }) : t("automatic"));
}

/** @param {HTMLFormElement} form @param {string} name */
const field = (form, name) => find(`[name=${name}]`, HTMLInputElement, form);

/** @param {Reading} reading @param {boolean} used */
function verdict({ error, cities, count = 0 }, used) {
  if (error) {
    const text = used ? `${plain(error)} ${t("not-corrected")}` : plain(error);
    return make("p", { className: "role-invalid", role: "alert" }, text);
  }
  const known = `metric-${cities?.metric}`;
  const metric = known in boot.words ? t(known) : `TSPLIB ${cities?.metric}`;
  return make("p", { role: "status" }, make("b", {}, t("read-summary", { count, metric })));
}

/** @param {Reading} reading */
function showRows({ rows = [], columns = [], name_column }) {
  const used = [...columns, name_column];
  /** @param {"td" | "th"} tag @param {string[]} cells */
  const row = (tag, cells) =>
    make(
      "tr",
      {},
      ...cells.map((cell, at) => make(tag, { className: used.includes(at + 1) ? "used" : "" }, cell)),
    );
  const width = Math.max(0, ...rows.map(({ length }) => length));
  const numbers = Array.from({ length: width }, (_, at) => String(at + 1));
  byId("reading-rows").hidden = !rows.length;
  byId("reading-rows").replaceChildren(
    make("table", {}, row("th", numbers), ...rows.map((cells) => row("td", cells))),
  );
}

/** The ticked rows. Their line numbers mean nothing in another sheet. @param {HTMLFormElement} form */
function keptRows(form) {
  const ticked = new Set(new FormData(form).getAll("keep_rows").map(Number));
  return field(form, "sheet").value === listed.sheet
    ? listed.rows.filter(({ line }) => ticked.has(line))
    : [];
}

/** A row that was put back stays listed, so that it can be taken out again. @param {HTMLFormElement} form @param {Reading} reading */
function showLeftOut(form, { left_out }) {
  const [kept, sheet] = [keptRows(form), field(form, "sheet").value];
  const offered = left_out ?? (sheet === listed.sheet ? listed.rows : []);
  const byLine = new Map([...offered, ...kept].map((row) => [row.line, row]));
  listed = { sheet, rows: [...byLine.values()].sort((a, b) => a.line - b.line) };
  byId("left-out").hidden = !listed.rows.length;
  refill(byId("left-out-rows"), listed, () =>
    listed.rows.map((row) => {
      const checked = kept.includes(row);
      const box = make("input", { type: "checkbox", name: "keep_rows", value: String(row.line), checked });
      return make("label", {}, box, " ", t("left-out-row", row));
    }),
  );
}
