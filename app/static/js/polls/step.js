/** @import { Question } from "./types.js" */
import { boot } from "../base/boot.js";

/** @param {Element | null} element */
const textOf = (element) =>
  [...(element?.textContent ?? "").replace(/\s+/g, " ").trim()].slice(0, boot.limits.poll).join("");

/** The question that a lesson's page asks, if any. @param {Document} page @returns {Question | null} */
export function stepQuestion(page) {
  const { name, step, kind = "none" } = page.getElementById("lesson")?.dataset ?? {};
  if (!name || kind === "none") return null;
  return {
    kind,
    text: textOf(page.querySelector("#question > p:last-child") ?? page.getElementById("step-title")),
    choices: [...page.querySelectorAll("#choices label > [lang]")].map(textOf),
    lesson: { name, step: Number(step) },
  };
}
