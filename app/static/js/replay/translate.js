// Runs before the page's own script, and swaps in the page in the reader's language.
import { byId } from "../base/dom.js";
import { languageChosen } from "./reopening.js";

/** @type {Record<string, string>} */
const translations = JSON.parse(byId("translations").textContent ?? "");
const wishes = [languageChosen(), new URLSearchParams(location.search).get("lang"), navigator.language];
const translation = translations[wishes.find(Boolean)?.slice(0, 2) ?? ""];
if (translation) {
  const page = new DOMParser().parseFromString(translation, "text/html");
  document.documentElement.lang = page.documentElement.lang;
  document.title = page.title;
  byId("boot").textContent = page.getElementById("boot")?.textContent ?? "";
  document.body.replaceWith(page.body);
}
