/** @import { Model } from "../live/model.js" */
import { address } from "../base/boot.js";
import { byId, fetchElement } from "../base/dom.js";
import { language } from "../base/words.js";

/** What a lesson's step may withhold because it would give the answer away, with each one's element. */
const PANELS = {
  mechanism: "mechanism",
  landscape: "landscape",
  explanation: "explanation",
  chart: "history",
  optimum: "yardstick",
};

/** While the presenter gives a lesson, a follower has its question, and the same panels. @param {Model} model */
export function followLesson(model) {
  let shown = "";
  model.watch(["lesson"], async () => {
    const { lesson } = model.now;
    const path = lesson ? `lessons/${encodeURIComponent(lesson.name)}?step=${lesson.step}` : "";
    if (path === shown) return;
    shown = path;
    const question = path
      ? await fetchElement(address(`${path}&followed=1&lang=${language}`), "#asked")
      : null;
    if (path !== shown) return;
    if (!question) shown = ""; // so that it is fetched again when the line is back
    if (question) question.dataset.step = `${lesson?.name} ${lesson?.step}`;
    show(question, model);
  });
}

/** @param {HTMLElement | null} question @param {Model} model */
function show(question, model) {
  byId("followed-lesson").replaceChildren(question ?? "");
  const { show, chart = "0", panel = "0" } = question?.dataset ?? {};
  for (const [name, id] of Object.entries(PANELS))
    document.getElementById(id)?.toggleAttribute("data-withheld", show?.split(",").includes(name) === false);
  const url = new URL(location.href);
  for (const [option, tab] of Object.entries({ chart, panel })) url.searchParams.set(option, tab);
  history.replaceState(null, "", url);
  model.set("setup", model.now.setup); // so that the tabs look at the address again
}
