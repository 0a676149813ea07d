// The style sheet does the filling, since an iPhone has no full screen for an element.
/** @import { Model } from "../live/model.js" */
import { make } from "../base/dom.js";
import { t } from "../base/words.js";

const SHOWN = ".workbench .panel:not([hidden], [data-withheld])";

/** The id of the panel that fills the screen, or "". */
export const fullScreenPanel = () => document.documentElement.dataset.fullScreen ?? "";

/** Give each panel its button. A follower also goes along with the presenter. @param {Model} model */
export function setUpFullScreen(model) {
  const panels = [...document.querySelectorAll(".workbench .panel")];
  let wanted = "";

  const buttons = panels.map((panel) => {
    const button = make("button", {
      className: "enlarge",
      ariaLabel: t("full-screen"),
      ariaPressed: "false",
      title: t("full-screen-keys"),
      onclick: () => fill(fullScreenPanel() ? "" : panel.id),
    });
    panel.append(button);
    // A solver or a lesson may take the panel away, and a follower may hear of it before it is there.
    new MutationObserver(() => fill(wanted)).observe(panel, { attributeFilter: ["hidden", "data-withheld"] });
    return button;
  });

  /** @param {string} id */
  function fill(id) {
    wanted = id;
    const full = panels.find((panel) => panel.id === id && panel.matches(SHOWN));
    if ((full?.id ?? "") === fullScreenPanel()) return;
    panels.forEach((panel, index) => {
      buttons[index].ariaPressed = String(panel.classList.toggle("full", panel === full));
    });
    // Inside a lesson, the frame has to fill the lesson's page too.
    for (const element of [document.documentElement, frameElement]) {
      if (full) element?.setAttribute("data-full-screen", id);
      else element?.removeAttribute("data-full-screen");
    }
    dispatchEvent(new Event("presenting"));
  }

  /** @param {KeyboardEvent} event */
  function onKey({ key, target, ctrlKey, metaKey, altKey }) {
    if (ctrlKey || metaKey || altKey || document.querySelector("dialog[open], details.menu[open]")) return;
    if (key === "Escape") fill("");
    if (key !== "f" || (target instanceof Element && target.closest("input:not([type=range]), select")))
      return;
    const candidates = [":focus-within", ":hover", ""].map((state) => document.querySelector(SHOWN + state));
    fill(fullScreenPanel() ? "" : (candidates.find(Boolean)?.id ?? ""));
  }
  // Before the menus hear it, so that an Escape which closes one does no more.
  document.addEventListener("keydown", onKey, true);

  // In a challenge, a follower needs the map to draw on.
  let presented = "";
  model.watch(["fullScreen", "challenge"], () => {
    const id = (!model.now.challenge && model.now.fullScreen) || "";
    if (id !== presented) fill((presented = id));
  });
}
