/** @import { Message, Send } from "../types.js" */
/** @import { Model } from "../live/model.js" */
import { address, boot } from "../base/boot.js";
import { byId, find, make } from "../base/dom.js";
import { notify } from "../base/notice.js";
import { plain, readAnswer, t } from "../base/words.js";

/**
 * What the server made of a file.
 * @typedef {object} Reading
 * @property {Message} [error]
 * @property {string[][]} [rows]
 * @property {{title: string, metric: string}} [cities]
 * @property {number} [count]
 * @property {Message[]} [notes]
 * @property {number[]} [columns]
 * @property {number | null} [name_column]
 * @property {number[]} [tour]
 * @property {string} [stored]
 * @property {string} [elsewhere] a link, for a saved run that belongs on another page
 */

/**
 * Cities, a tour or a saved run: picked, dropped or pasted. What can be read is used at once, and can then be
 * corrected or undone; what cannot leaves the cities alone.
 * @param {Model} model
 * @param {Send} send
 * @param {(tour: number[]) => void} showTour
 */
export function setUpImport(model, send, showTour) {
  const [picker, form] = [find("#file", HTMLInputElement), find("#reading", HTMLFormElement)];
  let [source, asked] = [new File([], ""), 0];

  byId("import").onclick = () => picker.click();
  picker.onchange = async () => {
    await begin(picker.files?.[0]);
    picker.value = "";
  };
  document.ondragover =
    document.ondragleave =
    document.ondrop =
      (event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        document.body.classList.toggle("dropping", event.type === "dragover");
        if (event.type === "drop") begin(event.dataTransfer.files[0]);
      };
  document.onpaste = ({ target, clipboardData }) => {
    if (target instanceof Element && target.closest("input:not([type=range]), textarea")) return;
    // A spreadsheet offers a picture of its cells too, so text comes first.
    const text = clipboardData?.getData("text/plain");
    if (text?.includes("#run=")) location.hash = text.slice(text.indexOf("#run=")).trim();
    else begin(text?.includes("\n") ? new File([text], "") : clipboardData?.files[0]);
  };
  form.onchange = read;
  form.onsubmit = (event) => event.preventDefault();
  byId("reading-done").onclick = () => (form.hidden = true);
  form.onkeydown = ({ key }) => void (form.hidden = key === "Escape");
  model.watch(["controls"], () => (form.hidden ||= Boolean(model.now.controls?.playing)));

  /** @param {File | undefined} file */
  async function begin(file) {
    if (!file) return;
    if (file.size > boot.limits.file)
      return notify(t("file-too-large", { limit: boot.limits.file / 2 ** 20 }), true);
    source = file;
    form.reset();
    await read();
  }

  async function read() {
    const url = address(`api/read?cities=${model.now.map?.count ?? 0}`);
    new FormData(form).forEach((value, name) => url.searchParams.set(name, String(value)));
    const turn = ++asked;
    const response = await fetch(url, { method: "POST", body: source }).catch(() => null);
    if (!response) return notify(t("server-unreachable"), true);
    /** @type {Reading} */
    const reading = await readAnswer(response);
    if (turn !== asked) return;
    form.hidden = !reading.cities && !reading.rows?.length;
    if (reading.error && form.hidden) notify(plain(reading.error), true);
    else if (reading.elsewhere) location.assign(address(reading.elsewhere));
    else if (reading.stored) send({ type: "open", stored: reading.stored });
    else if (reading.tour) showTour(reading.tour);
    else preview(reading, form);
    if (!reading.cities) return;
    const title = reading.cities.title || source.name.replace(/\.\w+$/, "").slice(0, 100);
    send({ type: "problem", problem: { ...reading.cities, title } });
  }
}

/** @param {Reading} reading @param {HTMLFormElement} form */
function preview({ error, cities, count = 0, notes = [], rows = [], columns = [], name_column }, form) {
  const known = `metric-${cities?.metric}`;
  const metric = known in boot.words ? t(known) : `TSPLIB ${cities?.metric}`;
  const verdict = error
    ? make("p", { className: "role-invalid", role: "alert" }, `${plain(error)} ${t("cities-unchanged")}`)
    : make("p", { role: "status" }, make("b", {}, t("read-summary", { count, metric })));
  byId("reading-summary").replaceChildren(verdict, ...notes.map((note) => make("p", {}, plain(note))));

  /** @param {"td" | "th"} tag @param {string[]} cells */
  const row = (tag, cells) => {
    const used = [...columns, name_column];
    return make(
      "tr",
      {},
      ...cells.map((cell, at) => make(tag, { className: used.includes(at + 1) ? "used" : "" }, cell)),
    );
  };
  const numbers = Array.from({ length: Math.max(0, ...rows.map(({ length }) => length)) }, (_, at) =>
    String(at + 1),
  );
  byId("reading-table").hidden = !rows.length;
  byId("reading-rows").replaceChildren(
    make("table", {}, row("th", numbers), ...rows.map((cells) => row("td", cells))),
  );
  find("[name=columns]", HTMLInputElement, form).placeholder = columns.join(",");
  find("[name=name_column]", HTMLInputElement, form).placeholder = String(name_column ?? "");
}
