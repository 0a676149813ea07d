// One step of a lesson: predict, find out, read why.
import { setUpPage } from "../base/page.js";
import { byId, fetchElement, find, make, setText } from "../base/dom.js";
import { t } from "../base/words.js";

const choices = find("#choices", HTMLFieldSetElement);
const explain = find("#explain", HTMLButtonElement);
const run = document.querySelector("#run");

setUpPage();
choices.onchange = () => {
  byId("task").hidden = false;
  byId("task").scrollIntoView({ block: "nearest" });
};
if (run instanceof HTMLButtonElement) run.onclick = () => load(run.value);
explain.onclick = reveal;

/** In a new frame: the old one would not reload for an address that differs only after "#". @param {string} src */
function load(src) {
  const { id, title } = byId("view");
  byId("view").replaceWith(make("iframe", { id, title, src }));
  byId("view").scrollIntoView({ block: "nearest" });
}

async function reveal() {
  markAnswer();
  setText(byId("why"), t("lesson-working"));
  byId("reveal").hidden = false;
  byId("reveal").focus({ preventScroll: true });
  const why = await explanation();
  explain.hidden = Boolean(why);
  byId("why").replaceChildren(why ?? t("server-unreachable"));
  byId("reveal").scrollIntoView({ block: "nearest" });
}

function markAnswer() {
  if (choices.disabled) return;
  const answer = find(`[value="${choices.dataset.answer}"]`, HTMLInputElement, choices);
  choices.disabled = true;
  answer.parentElement?.classList.add("answer");
  answer.parentElement?.append(make("span", { className: "unseen" }, t("lesson-answer")));
  setText(byId("verdict"), answer.checked ? t("lesson-right") : t("lesson-wrong"));
}

/** The server's explanation, or what it found wrong with the step. */
function explanation() {
  const url = new URL(location.href);
  url.searchParams.set("explained", "1");
  return fetchElement(url, "#explained, #fault");
}
