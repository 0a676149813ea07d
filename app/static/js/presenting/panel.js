import { address } from "../base/boot.js";
import { byId, find, setText } from "../base/dom.js";
import { notify } from "../base/notice.js";
import { kept, ticket } from "../base/storage.js";
import { plain, readAnswer, t } from "../base/words.js";

/** Also when a lesson, round this page, starts or stops presenting. @param {() => void} react */
export function onPresenting(react) {
  addEventListener("presenting", react);
  addEventListener("storage", ({ key }) => key === "presenting" && react());
}

/** @param {number} count */
export function showAudience(count) {
  const badge = (frameElement?.ownerDocument ?? document).getElementById("audience");
  if (badge) setText(badge, count ? t("audience", { count }) : "");
}

/**
 * Show the link and its code, and remember the address if the server accepts it.
 * @param {string} chosen The address that the presenter picked or typed, or "" for the server's guess.
 * @returns {Promise<string>} Why it failed, or "".
 */
async function showLink(chosen) {
  const query = new URLSearchParams({ room: ticket.room, root: address("").href, address: chosen });
  const answer = await fetch(address(`api/join?${query}`))
    .then(readAnswer)
    .catch(() => null);
  if (!answer?.link) return answer?.error ? plain(answer.error) : t("server-unreachable");
  kept.setItem("join-address", chosen);
  find("#join-link", HTMLInputElement).value = answer.link;
  find("#join-code", HTMLImageElement).src = answer.code;
  const options = Object.entries(answer.choices).map(([root, adapter]) => {
    const label = new URL(root).host + (adapter ? ` (${adapter})` : "");
    return new Option(label, root, false, root === answer.root);
  });
  byId("join-choices").replaceChildren(...options);
  byId("join-address").hidden = !answer.open;
  byId("join-local").hidden = !answer.local || answer.open;
  setText(byId("join-advice"), answer.local && answer.open ? t("join-unknown") : "");
  return "";
}

function setUpAddress() {
  const choices = find("#join-choices", HTMLSelectElement);
  /** @param {string} chosen */
  const choose = async (chosen) => {
    const fault = await showLink(chosen);
    if (fault) setText(byId("join-advice"), fault);
  };
  choices.onchange = () => choose(choices.value);
  byId("join-address").onsubmit = (event) => {
    event.preventDefault();
    choose(find("#join-typed", HTMLInputElement).value);
  };
}

/** The Present button and its panel. Closing the panel leaves the presentation running. */
export function setUpPresenting() {
  const rejoin = kept.getItem("followed");
  const back = document.getElementById("rejoin");
  if (rejoin && back) Object.assign(back, { href: address(`j/${rejoin}`), hidden: false });
  if (!document.getElementById("present")) return;

  const dialog = find("#presenting", HTMLDialogElement);
  const mark = () => byId("present").classList.toggle("live", Boolean(kept.getItem("presenting")));
  /** @param {boolean} on */
  const set = (on) => {
    kept.setItem("presenting", on ? "yes" : "");
    dispatchEvent(new Event("presenting"));
    mark();
  };
  mark();
  setUpAddress();

  byId("present").onclick = async () => {
    set(true);
    // A server that was started again with other options may refuse the remembered address.
    const fault = (await showLink(kept.getItem("join-address") ?? "")) && (await showLink(""));
    if (fault) return notify(fault, true);
    dialog.showModal();
  };
  byId("stop-presenting").onclick = () => {
    set(false);
    dialog.close();
  };
}
