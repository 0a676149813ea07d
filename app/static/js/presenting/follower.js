/** @import { Send } from "../types.js" */
/** @import { Model } from "../live/model.js" */
import { byId } from "../base/dom.js";
import { kept } from "../base/storage.js";
import { Connection } from "../live/connection.js";
import { followHandovers } from "../live/memory.js";
import { setUpBallot } from "../polls/ballot.js";
import { followLesson } from "./question.js";

/**
 * Watch the presenter's room, and go wherever the presenter goes.
 * @param {Model} model @param {string} room @param {string} page
 * @returns {Send} which passes on only what a follower may say
 */
export function setUpFollower(model, room, page) {
  kept.setItem("followed", room);
  const { send } = new Connection(model, { room, key: "", shelf: page }, ({ shelf }) => {
    const shown = shelf?.split("-")[0];
    if (shown === page) return [];
    location.replace(`?page=${shown}`);
    return null;
  });
  document.getElementById("branch")?.addEventListener("click", () => send({ type: "branch" }));
  model.watch(["presenterAway"], () => (byId("presenter-away").hidden = !model.now.presenterAway));
  followHandovers(model);
  followLesson(model);
  setUpBallot(model, send);
  return (command) => void (command.type === "submit" && send(command));
}
