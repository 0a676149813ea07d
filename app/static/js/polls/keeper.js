// The presenter's polls, on the page that has the connection. In a lesson, that page is in a frame and the
// controls are outside it, so the two talk by events.
/** @import { Command, Send } from "../types.js" */
/** @import { Model } from "../live/model.js" */
import { boot } from "../base/boot.js";
import { notify } from "../base/notice.js";
import { kept, recall } from "../base/storage.js";
import { t } from "../base/words.js";
import { download } from "../share/files.js";
import { stepQuestion } from "./step.js";

const host = boot.embedded === "lesson" ? parent : window;

/** What to say on joining a room: it gives a restarted server its polls back. @returns {Command[]} */
export const restoringPolls = () => (recall("polls") ? [{ type: "restore-polls", ...recall("polls") }] : []);

/** Put the question of the lesson's step to the class. */
export const askingStep = () => ({ type: "ask-step", question: stepQuestion(host.document) });

/** @param {Model} model @param {Send} send */
export function keepPolls(model, send) {
  const polls = () => [model.now.otherPolls?.polls ?? [], model.now.poll?.record ?? []].flat();

  function store() {
    const { poll, otherPolls } = model.now;
    if (!otherPolls) return;
    try {
      kept.setItem(
        "polls",
        JSON.stringify({ polls: polls(), shown: poll?.id ?? null, step: otherPolls.step }),
      );
    } catch {
      notify(t("polls-not-kept"), true);
    }
  }
  model.watch(["poll", "otherPolls"], store);
  addEventListener("pagehide", store);

  model.watch(["poll", "otherPolls", "map"], () => {
    const hasTour = Boolean(document.getElementById("best-length"));
    const detail = { shown: model.now.poll ?? null, polls: polls(), hasTour };
    host.dispatchEvent(new CustomEvent("poll-news", { detail }));
  });
  model.watch(["pollsCsv"], () => download("polls.csv", model.now.pollsCsv ?? ""));
  model.watch(["poll", "frame", "best"], () => reportLength(model, send));

  addEventListener("poll-command", (event) => {
    const command = /** @type {CustomEvent} */ (event).detail;
    if (command.question?.kind === "length") command.question.cities = fingerprint(model.now.problem);
    send(command);
  });
}

/** The true length is that of the latest run to stop on the cities that were asked about. @param {Model} model @param {Send} send */
function reportLength(model, send) {
  const { poll, frame, best, problem } = model.now;
  if (poll?.question.kind !== "length" || frame?.status === "running" || !best?.length) return;
  if (best.length !== poll.record?.truth && poll.question.cities === fingerprint(problem))
    send({ type: "poll-truth", poll: poll.id, truth: best.length });
}

function fingerprint(text = "") {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) | 0;
  return String(hash);
}
