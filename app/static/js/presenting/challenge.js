/** @import { Send } from "../types.js" */
/** @import { Model } from "../live/model.js" */
/** @import { TourDrawing } from "../map/drawing.js" */
import { boot } from "../base/boot.js";
import { byId, find, make, refill, setText } from "../base/dom.js";
import { makeTable } from "../base/table.js";
import { formatNumber, language, t } from "../base/words.js";
import { ownTag, setUpEntry } from "./entry.js";

/** The board of a challenge, and either its controls or the way to enter. @param {Model} model @param {Send} send @param {TourDrawing} drawing */
export function setUpChallenge(model, send, drawing) {
  model.watch(["round"], () => {
    const { round } = model.now;
    byId("challenge").hidden = !round;
    setText(byId("round-note"), round ? noteOn(round) : "");
    // The projector must not give the answer away.
    drawing.view.concealed = round?.state === "open";
    drawing.view.request();
  });
  model.watch(["challenge"], () => showBoard(model.now.challenge ?? [], send));
  if (boot.followed) setUpEntry(model, send, drawing);
  else setUpControls(model, send);
}

/** @param {NonNullable<Model["now"]["round"]>} round */
function noteOn({ number, state, aside }) {
  if (state === "open") return t(aside ? "round-open-aside" : "round-open", { number });
  return t(aside ? "round-ended-aside" : "round-ended", { number });
}

/** @param {NonNullable<Model["now"]["challenge"]>} standings @param {Send} send */
function showBoard(standings, send) {
  /** @param {string} name */
  const remover = (name) => {
    const onclick = () => send({ type: "remove-entry", nickname: name });
    return make("button", { ariaLabel: t("remove-entry", { name }), onclick }, "×");
  };
  refill(byId("board"), standings, () => {
    const own = boot.followed && ownTag();
    const rows = standings.map(([place, { name, length, algorithm, tag }]) => ({
      cells: [
        String(place),
        algorithm ? `⚙ ${t(name)}` : boot.followed ? name : [name, " ", remover(name)],
        formatNumber(length),
      ],
      className: algorithm ? "role-baseline" : tag === own ? "role-focus" : "",
    }));
    return [makeTable([t("place"), t("name"), t("length")], rows)];
  });
}

/** @param {Model} model @param {Send} send */
function setUpControls(model, send) {
  const start = () => send({ type: "challenge", open: true });
  document.getElementById("start-challenge")?.addEventListener("click", () => {
    find("#presenting", HTMLDialogElement).close();
    start();
  });
  byId("new-round").onclick = start;
  byId("end-challenge").onclick = () => send({ type: "challenge", open: false });
  byId("close-board").onclick = () => send({ type: "close-board" });
  byId("board-csv").onclick = () => send({ type: "board", language });
  byId("resume-round").onclick = () => {
    const { round, rounds } = model.now;
    send({ type: "problem", problem: rounds?.find(({ number }) => number === round?.number)?.cities });
  };
  model.watch(["round"], () => {
    const { round } = model.now;
    const open = round?.state === "open";
    byId("end-challenge").hidden = !open;
    byId("new-round").hidden = byId("close-board").hidden = open;
    byId("resume-round").hidden = !round?.aside;
  });
  model.watch(["rounds"], () => {
    const list = document.getElementById("round-exports");
    const numbers = model.now.rounds?.map(({ number }) => number) ?? [];
    /** @param {number} number */
    const button = (number) => {
      const onclick = () => send({ type: "board", language, round: number });
      return make("button", { onclick }, t("round-csv", { number }));
    };
    if (list) refill(list, numbers, () => numbers.map(button));
  });
}
