// What a recorded page has in place of a room.
/** @import { Command, Send } from "../types.js" */
/** @import { Model } from "../live/model.js" */
import { byId, setText } from "../base/dom.js";
import { addWords, t } from "../base/words.js";
import { Playback } from "./playback.js";
import { stepLeftAt } from "./reopening.js";
import { readTape } from "./tape.js";

/** @param {Model} model @returns {Send} */
export function setUpReplay(model) {
  const base64 = document.getElementById("tape")?.textContent;
  if (!base64) return () => {};
  model.watch(["setup", "run"], () => showSubject(model));
  const ready = readTape(base64).then((tape) => {
    addWords(tape.packet(tape.words)[1]);
    document.getElementById("landscape-moves")?.toggleAttribute("disabled", !tape.takes[0].choice.moves);
    return new Playback(model, tape, stepLeftAt());
  });
  return async (command) => {
    const playback = await ready;
    const { hand } = model.now;
    if (command.type === "hand") model.set("hand", measured(command, playback.tape.distances ?? []));
    else if (hand?.shown && ["play", "step", "finish", "reset"].includes(command.type))
      model.set("hand", { ...hand, shown: false, stamp: "" });
    playback.handle(command);
  };
}

/** The algorithm and the seed, since a replay has no menu to show them. @param {Model} model */
function showSubject({ now: { setup, run } }) {
  const title = setup?.solvers?.find(({ name }) => name === setup.solver)?.title ?? setup?.solver ?? "race";
  setText(byId("subject"), `${t(title)} · ${t("seed")} ${run?.seed}`);
}

/** A tour that the reader has drawn, with its length once it is whole. @param {Command} drawn @param {number[][]} distances */
function measured({ tour, shown, stamp }, distances) {
  const order = /** @type {number[]} */ (tour);
  const legs = order.map((city, at) => distances[city][order[(at + 1) % order.length]]);
  const length = order.length === distances.length ? legs.reduce((sum, leg) => sum + leg) : null;
  return { order, shown, stamp, length };
}
