/** @import { Send } from "../types.js" */
/** @import { Model } from "../live/model.js" */
import { address } from "../base/boot.js";
import { byId, find } from "../base/dom.js";
import { notify, refuse } from "../base/notice.js";
import { offers } from "../base/offered.js";
import { plain, readAnswer, t } from "../base/words.js";

/** Choosing the kind of problem, an example or a file. @param {Model} model @param {Send} send */
export function setUpOpening(model, send) {
  const [menu, picker] = [find("#problem-kind", HTMLSelectElement), find("#problem-file", HTMLInputElement)];
  menu.onchange = () => send({ type: "kind", name: menu.value });
  for (const button of byId("examples").querySelectorAll("button")) {
    button.onclick = () => send({ type: "example", name: button.value });
  }
  model.watch(["map"], () => {
    const kind = model.now.map?.kind ?? "";
    menu.value = kind;
    for (const element of document.querySelectorAll("[data-kinds]")) {
      element.toggleAttribute("hidden", !element.getAttribute("data-kinds")?.split(" ").includes(kind));
    }
  });
  if (!offers("cities")) return;

  /** As a problem of the kind that is showing, or a saved run. @param {File | undefined} file */
  async function open(file) {
    if (!file) return;
    const query = new URLSearchParams({ kind: menu.value === "binary" ? "qubo" : menu.value });
    if (menu.value === "colouring") query.set("colours", find("#colours", HTMLInputElement).value);
    const answer = await fetch(address(`api/read-problem?${query}`), { method: "POST", body: file }).then(
      readAnswer,
      () => null,
    );
    if (answer?.problem) send({ type: "problem", problem: answer.problem });
    else if (answer?.stored) send({ type: "open", stored: answer.stored });
    else refuse(answer?.error ? plain(answer.error) : t("server-unreachable"));
    if (answer?.notes?.length) notify(answer.notes.map(plain).join(" "));
  }
  byId("open-problem").onclick = () => picker.click();
  picker.onchange = async () => {
    await open(picker.files?.[0]);
    picker.value = "";
  };
}
