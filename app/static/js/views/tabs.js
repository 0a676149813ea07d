import { make, refill } from "../base/dom.js";
import { t } from "../base/words.js";

/** A row of buttons that choose one of a panel's views. A choice is kept by name, so it outlasts a new run. */
export class Tabs {
  #chosen = "";

  /** @param {HTMLElement} element @param {() => void} changed @param {string} option of the address, which may give the first choice */
  constructor(element, changed, option) {
    this.option = option;
    this.element = element;
    this.changed = changed;
  }

  /** Offer these, and say which one shows. @param {string[]} names keys of the catalogue */
  offer(names) {
    const first = Number(new URLSearchParams(location.search).get(this.option)) || 0;
    const index = Math.max(0, names.indexOf(this.#chosen || names[first]));
    refill(this.element, names, () => (names.length > 1 ? names.map((name) => this.#button(name)) : []));
    [...this.element.children].forEach((button, at) => (button.ariaPressed = String(at === index)));
    return index;
  }

  /** @param {string} name */
  choose(name) {
    this.#chosen = name;
    this.changed();
  }

  /** @param {string} name */
  #button(name) {
    // The hidden word keeps a tab's name apart from its canvas's.
    const suffix = make("span", { className: "unseen" }, t("view-suffix"));
    return make("button", { onclick: () => this.choose(name) }, t(name), suffix);
  }
}
