// A follower's map: its own tour while a round takes entries, and otherwise the one that the presenter draws.
/** @import { Send } from "../types.js" */
/** @import { Model } from "../live/model.js" */
/** @import { TourDrawing } from "../map/drawing.js" */
import { boot } from "../base/boot.js";
import { byId, find } from "../base/dom.js";
import { phoneKey } from "./identity.js";

const KEPT_DRAFTS = 5;

/** Marks this phone's row on the board. Unlike its key, it is no secret. */
export function ownTag() {
  const tag = localStorage.getItem("tag") ?? Math.random().toString(36).slice(2, 10);
  localStorage.setItem("tag", tag);
  return tag;
}

/** @param {Model} model @param {Send} send @param {TourDrawing} drawing */
export function setUpEntry(model, send, drawing) {
  const nickname = find("#nickname", HTMLInputElement);
  nickname.value = localStorage.getItem("nickname") ?? "";
  nickname.oninput = () => localStorage.setItem("nickname", nickname.value);
  byId("entry").onsubmit = (event) => {
    event.preventDefault();
    const who = { entrant: phoneKey(), tag: ownTag(), nickname: nickname.value };
    send({ type: "submit", ...who, tour: drawing.order, round: model.now.round?.number });
  };

  // Names the round that is being drawn for, if any.
  let subject = "";
  let saved = drawing.order;
  model.watch(["round", "map", "hand"], () => {
    const { round, hand } = model.now;
    const open = round?.state === "open";
    const wanted = open && !round.aside ? `${boot.followed} ${round.number} ${drawing.cities}` : "";
    byId("entry").hidden = !wanted;
    byId("branch").hidden = open;
    if (wanted !== subject) {
      subject = wanted;
      if (wanted) drawing.adopt((saved = drafts().find(([name]) => name === wanted)?.[1] ?? []));
      else drawing.show(false);
    }
    if (wanted) return;
    drawing.view.hand =
      hand?.shown && !open
        ? { kind: "presented", order: hand.order, length: hand.length, tint: "ink" }
        : null;
    drawing.view.request();
  });
  drawing.view.watch(() => {
    if (!subject || drawing.order === saved) return;
    saved = drawing.order;
    const others = drafts().filter(([name]) => name !== subject);
    localStorage.setItem("drafts", JSON.stringify([...others, [subject, saved]].slice(-KEPT_DRAFTS)));
  });
}

/** This phone's latest drawings, each after its subject. @returns {[string, number[]][]} */
function drafts() {
  return JSON.parse(localStorage.getItem("drafts") ?? "[]");
}
