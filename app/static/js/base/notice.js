import { byId, make, setText } from "./dom.js";
import { t } from "./words.js";

const REMARK_MILLISECONDS = 7000;

/** Say something once. An error stays longer. @param {string} text */
export function notify(text, error = false) {
  const close = make("button", { ariaLabel: t("dismiss"), onclick: () => notice.remove() }, "×");
  const notice = make("p", { className: error ? "notice error" : "notice" }, make("span", {}, text), close);
  notice.role = error ? "alert" : "status";
  byId("notices").replaceChildren(notice);
  setTimeout(() => notice.remove(), REMARK_MILLISECONDS * (error ? 3 : 1));
}

/** Say why something was not done, until the user does something else. @param {string} text */
export function refuse(text) {
  notify(text, true);
  byId("notices").firstElementChild?.classList.add("refusal");
}

export function withdrawRefusal() {
  byId("notices").querySelector(".refusal")?.remove();
}

/** Say what the page is waiting for, until this is called with nothing. */
export function showWaiting(text = "") {
  setText(byId("waiting"), text);
}
