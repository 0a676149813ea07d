import { make, refill } from "../base/dom.js";
import { t } from "../base/words.js";
import { linkedView } from "../share/view.js";

/** A row of buttons that choose one of a panel's views. A choice is kept by name, so it outlasts a new run. */
export class Tabs {
  /** Which tab each panel shows, by its option. @type {Record<string, number | undefined>} */
  static showing = {};
  #chosen = "";
  #linked = linkedView(location.hash);

  /** @param {HTMLElement} element @param {() => void} changed @param {string} option of the address, which may give the first choice */
  constructor(element, changed, option) {
    this.option = option;
    this.element = element;
    this.changed = changed;
    addEventListener("hashchange", ({ newURL }) => {
      if (!newURL.includes("#run=")) return;
      this.#linked = linkedView(newURL);
      this.choose("");
    });
  }

  /** Offer these, and say which one shows. @param {string[]} names keys of the catalogue */
  offer(names) {
    const first =
      Number(new URLSearchParams(location.search).get(this.option) ?? this.#linked[this.option]) || 0;
    const index = Math.max(0, names.indexOf(this.#chosen || names[first]));
    refill(this.element, names, () => (names.length > 1 ? names.map((name) => this.#button(name)) : []));
    [...this.element.children].forEach((button, at) => (button.ariaPressed = String(at === index)));
    Tabs.showing[this.option] = index || undefined;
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
