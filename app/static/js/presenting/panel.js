import { address } from "../base/boot.js";
import { byId, find, setText } from "../base/dom.js";
import { notify } from "../base/notice.js";
import { kept, ticket } from "../base/storage.js";
import { t } from "../base/words.js";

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

  byId("present").onclick = async () => {
    set(true);
    const query = new URLSearchParams({ room: ticket.room, root: address("").href });
    const response = await fetch(address(`api/join?${query}`)).catch(() => null);
    if (!response?.ok) return notify(t("server-unreachable"), true);
    const { link, code, local } = await response.json();
    find("#join-link", HTMLInputElement).value = link;
    find("#join-code", HTMLImageElement).src = code;
    byId("join-local").hidden = !local;
    dialog.showModal();
  };
  byId("stop-presenting").onclick = () => {
    set(false);
    dialog.close();
  };
}
