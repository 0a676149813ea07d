// One step of a lesson: predict, find out, read why.
import { boot } from "../base/boot.js";
import { setUpPage } from "../base/page.js";
import { byId, fetchElement, find, make, setText } from "../base/dom.js";
import { t } from "../base/words.js";
import { onPollNews, sendPollCommand } from "../polls/controls.js";

const { name, step, kind, answer } = byId("lesson").dataset;
const explain = find("#explain", HTMLButtonElement);
const run = document.querySelector("#run");

setUpPage();
byId("prediction").addEventListener(kind === "choice" ? "change" : "submit", (event) => {
  event.preventDefault();
  byId("task").hidden = false;
  byId("task").scrollIntoView({ block: "nearest" });
});
if (run instanceof HTMLButtonElement) run.onclick = () => load(run.value);
explain.onclick = reveal;

/** The id of this step's poll, if the class has been asked. @type {string | undefined} */
let poll;
onPollNews(({ shown, polls }) => {
  poll = polls.findLast(
    ({ question: { lesson } }) => lesson?.name === name && `${lesson?.step}` === step,
  )?.id;
  // The class has predicted, so the presenter need not.
  if (shown && shown.id === poll && shown.state !== "open") byId("task").hidden = false;
});

/** In a new frame: the old one would not reload for an address that differs only after "#". @param {string} src */
function load(src) {
  const { id, title } = byId("view");
  byId("view").replaceWith(make("iframe", { id, title, src }));
  byId("view").scrollIntoView({ block: "nearest" });
}

async function reveal() {
  if (kind === "choice") markAnswer();
  setText(byId("why"), t("lesson-working"));
  byId("reveal").hidden = false;
  byId("reveal").focus({ preventScroll: true });
  const why = await explanation();
  explain.hidden = Boolean(why);
  byId("why").replaceChildren(why ?? t("server-unreachable"));
  byId("reveal").scrollIntoView({ block: "nearest" });
}

function markAnswer() {
  const choices = find("#choices", HTMLFieldSetElement);
  if (choices.disabled) return;
  const right = find(`[value="${answer}"]`, HTMLInputElement, choices);
  choices.disabled = true;
  right.parentElement?.classList.add("answer");
  right.parentElement?.append(make("span", { className: "unseen" }, t("lesson-answer")));
  if (choices.querySelector(":checked"))
    setText(byId("verdict"), right.checked ? t("lesson-right") : t("lesson-wrong"));
  if (poll) sendPollCommand({ type: "poll-truth", poll, truth: Number(answer) });
}

/** The explanation, or what the server found wrong with the step. */
function explanation() {
  if (boot.recorded) return find("#explanation", HTMLTemplateElement).content.cloneNode(true);
  const url = new URL(location.href);
  url.searchParams.set("explained", "1");
  return fetchElement(url, "#explained, #fault");
}
