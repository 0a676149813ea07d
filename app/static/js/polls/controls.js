// What the presenter sees of polls: the form that asks, and the strip under the page.
/** @import { Command } from "../types.js" */
/** @import { Poll, PollNews, PollRecord } from "./types.js" */
import { boot } from "../base/boot.js";
import { byId, find, make, refill, setText } from "../base/dom.js";
import { kept } from "../base/storage.js";
import { t } from "../base/words.js";
import { pollChart } from "./chart.js";

/** @type {Record<string, string[]>} */
const ACTIONS = { open: ["close"], closed: ["reveal", "reopen"], revealed: ["again"] };

/** @param {Command} detail */
export function sendPollCommand(detail) {
  const live = document.querySelector("iframe")?.contentWindow ?? window;
  live.dispatchEvent(new CustomEvent("poll-command", { detail }));
}

/** @param {(news: PollNews) => void} react */
export function onPollNews(react) {
  addEventListener("poll-news", (event) => react(/** @type {CustomEvent} */ (event).detail));
}

export function setUpPollControls() {
  if (!document.getElementById("asking")) return;
  const dialog = find("#asking", HTMLDialogElement);
  /** @type {PollNews | null} */
  let news = null;

  function show() {
    if (!news) return;
    const presenting = Boolean(kept.getItem("presenting"));
    byId("ask-class").hidden = false;
    byId("ask-length").hidden = !news.hasTour;
    showStrip(presenting ? news.shown : null);
    listPolls(news.polls, dialog);
  }
  onPollNews((latest) => {
    news = latest;
    show();
  });
  addEventListener("presenting", show);

  byId("ask-class").onclick = byId("ask-another").onclick = () => {
    find("#presenting", HTMLDialogElement).close();
    dialog.showModal();
  };
  byId("polls-csv").onclick = () => sendPollCommand({ type: "export-polls" });
  setUpAsking(dialog);
}

/** @param {HTMLDialogElement} dialog */
function setUpAsking(dialog) {
  const [form, lines] = [find("#ask-typed", HTMLFormElement), find("#ask-choices", HTMLTextAreaElement)];
  const choices = () => lines.value.split("\n").flatMap((line) => line.trim() || []);
  /** @param {string} kind @param {string} text @param {string[]} choices */
  const ask = (kind, text, choices) => {
    sendPollCommand({ type: "ask", question: { kind, text, choices } });
    dialog.close();
  };
  lines.oninput = () => {
    const [count, { poll: characters, choices: most }] = [choices().length, boot.limits];
    const fits = count !== 1 && count <= most && choices().every((each) => each.length <= characters);
    lines.setCustomValidity(fits ? "" : t("poll-choices-unfit", { most, characters }));
  };
  byId("ask-length").onclick = () => ask("length", t("poll-how-long"), []);
  form.onsubmit = (event) => {
    event.preventDefault();
    ask(choices().length ? "choice" : "open", find("#ask-text", HTMLInputElement).value, choices());
    form.reset();
  };
}

/** @param {string} poll @param {string} action */
function actionButton(poll, action, className = "") {
  const onclick = () => {
    if (action !== "discard" || confirm(t("poll-discard-sure")))
      sendPollCommand({ type: "poll", poll, action });
  };
  return make("button", { className, onclick }, t(`poll-${action}`));
}

/** @param {PollRecord} record */
const answered = ({ rounds }) => t("poll-answered", { count: Object.keys(rounds.at(-1) ?? {}).length });

/** @param {Poll | null} poll */
function showStrip(poll) {
  byId("poll").hidden = !poll;
  if (!poll?.record) return;
  const { id, question, round, state, result } = poll;
  // A lesson's own page already shows its question.
  setText(byId("poll-question"), question.lesson ? t("poll-predictions") : question.text);
  setText(byId("poll-count"), (round > 1 ? `${t("poll-round", { round })} · ` : "") + answered(poll.record));
  refill(byId("poll-actions"), [id, state], () =>
    [...ACTIONS[state], "hide"].map((action, index) => actionButton(id, action, index ? "" : "primary")),
  );
  refill(byId("poll-result"), [id, result], () => pollChart(poll));
}

/** @param {PollRecord[]} polls @param {HTMLDialogElement} dialog */
function listPolls(polls, dialog) {
  byId("asked-polls").hidden = !polls.length;
  const ordered = [...polls].sort((a, b) => b.number - a.number);
  refill(byId("poll-list"), [ordered.map(({ id }) => id), ordered.map(answered)], () =>
    ordered.map((poll) => {
      const show = actionButton(poll.id, "show");
      show.addEventListener("click", () => dialog.close());
      const label = make("span", {}, poll.question.text);
      return make("li", {}, label, answered(poll), show, actionButton(poll.id, "discard"));
    }),
  );
}
