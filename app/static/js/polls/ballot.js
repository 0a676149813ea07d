// A follower's side of a poll.
/** @import { Send } from "../types.js" */
/** @import { Model } from "../live/model.js" */
/** @import { Answer, Poll, Vote } from "./types.js" */
import { boot } from "../base/boot.js";
import { byId, make, refill, setText } from "../base/dom.js";
import { t } from "../base/words.js";
import { phoneKey } from "../presenting/identity.js";
import { pollChart } from "./chart.js";

/** The server drops what a follower sends faster, and the last answer is the one that must arrive. */
const VOTE_MILLISECONDS = 600;

/** @param {"given" | "counted"} which @param {Vote} vote */
const note = (which, vote) => localStorage.setItem(`vote ${which}`, JSON.stringify(vote));

/** This phone's vote in the poll's present round, from any of its tabs. @param {"given" | "counted"} which @param {Poll} poll @returns {Vote | null} */
function noted(which, poll) {
  const vote = JSON.parse(localStorage.getItem(`vote ${which}`) ?? "null");
  return vote?.poll === poll.id && vote.round === poll.round ? vote : null;
}

/** @param {Model} model @param {Send} send */
export function setUpBallot(model, send) {
  let [sentAt, timer, stage] = [-Infinity, 0, ""];

  /** Also after reconnecting, in case it was lost on the way. */
  function sendVote() {
    const { poll } = model.now;
    const [vote, wait] = [poll && noted("given", poll), sentAt + VOTE_MILLISECONDS - performance.now()];
    clearTimeout(timer);
    if (!vote || poll?.state !== "open") return;
    if (wait > 0) return void (timer = setTimeout(sendVote, wait));
    sentAt = performance.now();
    send({ type: "vote", phone: phoneKey(), ...vote });
  }

  /** @param {Answer} answer */
  function give(answer) {
    const { poll } = model.now;
    if (!poll) return;
    note("given", { poll: poll.id, round: poll.round, answer });
    sendVote();
    show();
  }

  function show() {
    const { poll, lesson } = model.now;
    const own = poll && !poll.question.lesson ? poll : null;
    refill(byId("followed-poll"), own?.id ?? "", () => (own ? [ballot(own)] : []));
    const step = poll?.question.lesson;
    const isStep = step && document.getElementById("asked")?.dataset.step === `${step.name} ${step.step}`;
    const panel = own ? byId("ballot") : isStep && lesson ? byId("asked") : null;
    const idle = document.getElementById("asked");
    if (idle && idle !== panel) fill(idle, null, true);
    if (!poll || !panel) return;
    // A new round or a result calls for attention again.
    const now = `${poll.id} ${poll.round} ${poll.state}`;
    const isNew = now !== stage || !panel.dataset.filled;
    if (isNew && poll.state !== "closed") panel.setAttribute("open", "");
    [stage, panel.dataset.filled] = [now, "yes"];
    fill(panel, poll, isNew);
  }

  for (const place of [byId("followed-poll"), byId("followed-lesson")]) {
    place.addEventListener("change", ({ target }) => {
      if (!(target instanceof HTMLInputElement) || target.type !== "radio") return;
      give(Number(target.value));
      target.closest("details")?.removeAttribute("open"); // the run needs the room
    });
    place.addEventListener("submit", (event) => {
      event.preventDefault();
      const box = place.querySelector("input");
      if (box) give(box.type === "number" ? box.valueAsNumber : box.value.trim());
    });
  }
  new MutationObserver(show).observe(byId("followed-lesson"), { childList: true });
  model.watch(["voted"], () => model.now.voted && note("counted", model.now.voted));
  model.watch(["poll"], sendVote);
  model.watch(["poll", "voted"], show);
}

/** @param {HTMLElement} panel @param {Poll | null} poll @param {boolean} isNew whether to overwrite what is being typed */
function fill(panel, poll, isNew) {
  const open = poll?.state === "open";
  const [given, counted] = poll ? [noted("given", poll), noted("counted", poll)] : [];
  const answer = (open ? given : counted)?.answer;
  for (const fields of panel.querySelectorAll("fieldset")) {
    fields.disabled = !open;
    fields.hidden = Boolean(poll?.result);
  }
  for (const box of panel.querySelectorAll("input")) {
    if (box.type === "radio") box.checked = box.value === String(answer);
    else if (isNew) box.value = String(answer ?? "");
  }
  const status = panel.querySelector(".poll-status");
  if (status) setText(status, poll ? statusOf(poll, given?.answer, counted?.answer) : "");
  const labels = [...panel.querySelectorAll("fieldset label > span")].map((each) => each.textContent ?? "");
  const result = panel.querySelector(".poll-result");
  if (result) refill(result, poll?.result ?? null, () => (poll ? pollChart(poll, labels) : []));
}

/** @param {Poll} poll @param {Answer} [given] @param {Answer} [counted] */
function statusOf({ state, round }, given, counted) {
  if (state !== "open") return t(counted === undefined ? "poll-closed" : "poll-closed-counted");
  if (given === undefined) return round > 1 ? t("poll-round", { round }) : "";
  return t(given === counted ? "poll-counted" : "poll-sending");
}

/** The form for a question that is not a lesson's. @param {Poll} poll */
function ballot({ question: { kind, text, choices } }) {
  const title = kind === "length" ? t("poll-how-long") : text;
  const radios = choices.map((choice, index) =>
    make(
      "label",
      {},
      make("input", { type: "radio", name: "vote", value: `${index}` }),
      make("span", {}, choice),
    ),
  );
  const rules =
    kind === "length"
      ? { type: "number", min: "0", step: "any", inputMode: "decimal" }
      : { maxLength: boot.limits.poll, pattern: ".*\\S.*" };
  const box = make("input", {
    ...rules,
    required: true,
    autocomplete: "off",
    ariaLabel: t("poll-your-answer"),
  });
  const fields =
    kind === "choice"
      ? make("fieldset", { className: "poll-choices", ariaLabel: title }, ...radios)
      : make(
          "fieldset",
          { className: "poll-typed" },
          box,
          make("button", { className: "primary" }, t("poll-send")),
        );
  return make(
    "details",
    { id: "ballot", className: "panel" },
    make("summary", {}, title, make("span", { className: "poll-status", role: "status" })),
    make("form", {}, fields),
    make("div", { className: "poll-result" }),
  );
}
