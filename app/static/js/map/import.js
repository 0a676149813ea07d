/** @import { Send } from "../types.js" */
/** @import { Model } from "../live/model.js" */
/** @import { Reading } from "./import-preview.js" */
import { address, boot } from "../base/boot.js";
import { byId, find } from "../base/dom.js";
import { notify, refuse, withdrawRefusal } from "../base/notice.js";
import { plain, readAnswer, t } from "../base/words.js";
import { chosenOptions, clearPreview, showPreview } from "./import-preview.js";
import { setUpSources } from "./import-sources.js";

/**
 * One file on its way to the map, through any number of corrections.
 * @typedef {object} Import
 * @property {File} file
 * @property {string} stamp tells the room which changes of the cities are one Undo
 * @property {"new" | "held" | "used"} state a doubtful file is held until the user accepts it
 * @property {Reading} [reading] the latest
 */

/**
 * Cities, a tour or a saved run. What is clear is used at once, and can then be corrected or undone.
 * What is doubtful or cannot be read leaves the cities alone.
 * @param {Model} model
 * @param {Send} send
 * @param {(tour: number[]) => void} showTour
 */
export function setUpImport(model, send, showTour) {
  const form = find("#reading", HTMLFormElement);
  /** @type {Import} */
  let current;
  let [asked, playing] = [0, false];

  setUpSources(begin);
  form.onchange = read;
  form.onsubmit = (event) => event.preventDefault();
  form.onkeydown = ({ key }) => key !== "Escape" || close();
  byId("reading-done").onclick = close;
  byId("reading-use").onclick = () => {
    use();
    show();
    byId("reading-done").focus();
  };
  model.watch(["map"], () => (byId("reading-unchanged").hidden = true));
  model.watch(["controls"], () => {
    const was = playing;
    playing = Boolean(model.now.controls?.playing);
    if (playing && !was) close();
  });

  function close() {
    if (form.contains(document.activeElement)) byId("import").focus();
    form.hidden = true;
  }

  /** @param {File} file */
  async function begin(file) {
    if (file.size > boot.limits.file)
      return notify(t("file-too-large", { limit: boot.limits.file / 2 ** 20 }), true);
    current = { file, stamp: String(Math.random()), state: "new" };
    form.hidden = true;
    clearPreview(form);
    withdrawRefusal();
    await read();
  }

  async function read() {
    const turn = ++asked;
    const url = address(`api/read?cities=${model.now.map?.count ?? 0}&${chosenOptions(form)}`);
    const response = await fetch(url, { method: "POST", body: current.file }).catch(() => null);
    if (!response) return notify(t("server-unreachable"), true);
    /** @type {Reading} */
    const reading = await readAnswer(response);
    if (turn !== asked) return;
    if (reading.error && !reading.rows && !current.reading) return refuse(plain(reading.error));
    byId("importing").hidden = true;
    if (reading.elsewhere) location.assign(address(reading.elsewhere));
    else if (reading.stored) send({ type: "open", stored: reading.stored });
    else if (reading.tour) showTour(reading.tour);
    else take(reading);
  }

  /** @param {Reading} reading */
  function take(reading) {
    const first = !current.reading;
    // Pressing Done also commits the field being typed in, and only its failure should reopen the panel.
    if (first || reading.error) form.hidden = false;
    current.reading = reading;
    if (reading.doubtful && current.state === "new") current.state = "held";
    if (current.state !== "held") use();
    show();
    if (reading.error) byId("reading-summary").scrollIntoView({ block: "nearest" });
    else if (first && current.state === "held") form.scrollIntoView({ block: "nearest" });
  }

  function use() {
    const cities = current.reading?.cities;
    if (!cities) return;
    const title = cities.title || current.file.name.replace(/\.\w+$/, "").slice(0, 100);
    send({ type: "problem", problem: { ...cities, title }, stamp: current.stamp });
    current.state = "used";
  }

  function show() {
    showPreview(form, current.reading ?? {}, current.state);
  }
}
