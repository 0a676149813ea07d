/** @import { Send } from "../types.js" */
/** @import { Model } from "../live/model.js" */
/** @import { TourDrawing } from "../map/drawing.js" */
import { boot } from "../base/boot.js";
import { byId, find, refill } from "../base/dom.js";
import { kept, recall, ticket } from "../base/storage.js";
import { makeTable } from "../base/table.js";
import { formatNumber, language, t } from "../base/words.js";

/** The board of a challenge, and either its controls or the way to enter. @param {Model} model @param {Send} send @param {TourDrawing} drawing */
export function setUpChallenge(model, send, drawing) {
  model.watch(["challenge"], () => {
    const standings = model.now.challenge;
    byId("challenge").hidden = !standings;
    // The projector must not give the answer away.
    drawing.view.concealed = Boolean(standings);
    drawing.view.request();
    refill(byId("board"), standings, () => {
      const rows = (standings ?? []).map(([place, { name, length, algorithm }]) => ({
        cells: [String(place), algorithm ? `⚙ ${t(name)}` : name, formatNumber(length)],
        className: algorithm
          ? "role-baseline"
          : boot.followed && name === kept.getItem("nickname")
            ? "role-focus"
            : "",
      }));
      return [makeTable([t("place"), t("name"), t("length")], rows)];
    });
  });
  if (boot.followed) setUpEntry(model, send, drawing);
  else setUpControls(model, send);
}

/** @param {Model} model @param {Send} send */
function setUpControls(model, send) {
  document.getElementById("start-challenge")?.addEventListener("click", () => {
    find("#presenting", HTMLDialogElement).close();
    send({ type: "challenge", open: true });
  });
  byId("end-challenge").onclick = () => send({ type: "challenge", open: false });
  byId("board-csv").onclick = () => send({ type: "board", language });
}

/** @param {Model} model @param {Send} send @param {TourDrawing} drawing */
function setUpEntry(model, send, drawing) {
  const nickname = find("#nickname", HTMLInputElement);
  nickname.value = kept.getItem("nickname") ?? "";
  /** @param {number[]} tour */
  const submit = (tour) => send({ type: "submit", entrant: ticket.key, nickname: nickname.value, tour });

  byId("entry").onsubmit = (event) => {
    event.preventDefault();
    kept.setItem("nickname", nickname.value.trim());
    const earlier = recall("entries")?.cities === drawing.cities ? recall("entries").tours : [];
    submit(drawing.order);
    if (drawing.order.length !== model.now.map?.count) return;
    kept.setItem(
      "entries",
      JSON.stringify({ cities: drawing.cities, tours: [...earlier, drawing.order].slice(-4) }),
    );
  };

  let resubmitted = false;
  model.watch(["challenge"], () => {
    const standings = model.now.challenge;
    byId("entry").hidden = !standings;
    if (Boolean(standings) !== drawing.active) drawing.show(Boolean(standings));
    // A restarted server has an empty board, which the entrants' own pages fill again.
    const missing = standings?.every(([, { name }]) => name !== kept.getItem("nickname"));
    const entries = recall("entries");
    if (missing && !resubmitted && entries?.cities === drawing.cities) entries.tours.forEach(submit);
    resubmitted = Boolean(missing);
  });
}
