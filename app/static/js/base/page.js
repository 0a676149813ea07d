// What every page does: menus, language and theme, and keeping the keys free for the run.
import { setUpPollControls } from "../polls/controls.js";
import { setUpPresenting } from "../presenting/panel.js";
import { reopenIn } from "../replay/reopening.js";
import { boot } from "./boot.js";
import { byId, find } from "./dom.js";
import { guardNumberBoxes } from "./numbers.js";

export function setUpPage() {
  byId("language").onclick = () => {
    if (boot.recorded) return reopenIn(byId("language").lang);
    document.cookie = `language=${byId("language").lang}; path=/; max-age=31536000; samesite=lax`;
    const url = new URL(location.href);
    url.searchParams.delete("lang");
    history.replaceState(null, "", url);
    location.reload();
  };

  const theme = find("#theme", HTMLSelectElement);
  theme.value = document.documentElement.dataset.theme ?? "auto";
  theme.onchange = () => {
    document.documentElement.dataset.theme = theme.value;
    // A replay may stand in another site, whose storage is not its to change.
    if (!document.getElementById("tape")) localStorage.setItem("theme", theme.value);
  };

  setUpPresenting();
  setUpPollControls();
  releaseFocusAfterPointer(); // first, so that a closing menu keeps only the keyboard's focus
  closeMenusWhenDone();
  guardNumberBoxes();
}

function closeMenusWhenDone() {
  const openMenus = () => document.querySelectorAll("details.menu[open]");
  document.addEventListener("click", ({ target }) => {
    for (const menu of openMenus()) {
      const inside = target instanceof Element && menu.contains(target);
      if (!inside || target.closest("button")) closeMenu(menu);
    }
  });
  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") openMenus().forEach(closeMenu);
  });
}

/** @param {Element} menu */
function closeMenu(menu) {
  if (menu.contains(document.activeElement)) menu.querySelector("summary")?.focus();
  menu.removeAttribute("open");
}

/** After a click, Space should play and an arrow should step, and not work that control again. */
function releaseFocusAfterPointer() {
  let byPointer = false;
  document.addEventListener("pointerdown", () => (byPointer = true), true);
  document.addEventListener("keydown", () => (byPointer = false), true);
  /** @param {string} selector @returns {(event: Event) => void} */
  const release = (selector) => (event) => {
    const control = event.target instanceof Element && event.target.closest(selector);
    if (byPointer && control instanceof HTMLElement) control.blur();
  };
  document.addEventListener("click", release("button, summary, canvas"));
  document.addEventListener("change", release("select, [type=range], [type=checkbox], [type=file]"));
}
