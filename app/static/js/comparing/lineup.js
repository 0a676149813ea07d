/** @import { Command, Send, Value } from "../types.js" */
/** @import { Model } from "../live/model.js" */
/** @import { Contender, Entry } from "./types.js" */
import { boot } from "../base/boot.js";
import { byId, find, refill, setText } from "../base/dom.js";
import { t } from "../base/words.js";
import { changedProblem } from "../live/memory.js";
import { joinRoom } from "../live/room.js";
import { setUpPresets } from "../map/presets.js";
import { parameterField } from "../views/parameters.js";
import { showSolvers } from "../views/algorithm-menu.js";

export const LETTERS = "ABCD";
/** As in app/live/stages/comparison/race.py. */
export const TINTS = ["row", "distance", "column", "pull"];

/** @param {Model} model */
export const hasCities = ({ now: { map } }) => !map || map.kind === "cities";

/**
 * Join the room of a race or an experiment, which takes over the problem of Explore or Networks whenever that has changed.
 * @param {"race" | "experiment"} kind
 * @param {number} fewest contenders
 * @param {(model: Model) => Command[]} [again] what to repeat in a room that has been rebuilt
 */
export function setUpComparison(kind, fewest, again = () => []) {
  const { model, send } = joinRoom(kind, (empty, memory) => {
    const problem = (boot.embedded === null && changedProblem(kind)) || null;
    if (!empty) return problem ? [{ type: "problem", problem }] : [];
    const [open] = memory.restoring ?? [{ type: "open", [kind]: { contenders: boot.matches.learning } }];
    const opening = problem ? { type: "open", [kind]: Object.assign({}, open[kind], { problem }) } : open;
    return [opening, ...again(memory.model)];
  });
  setUpPresets(send);
  for (const button of byId("other-problems").querySelectorAll("button")) {
    button.onclick = () => send({ type: "example", name: button.value });
  }
  return { model, send, cards: setUpContenders(model, send, fewest) };
}

/** @param {Model} model @param {Send} send @param {number} fewest */
function setUpContenders(model, send, fewest) {
  /** @returns {Contender[]} */
  const present = () => (model.now.lineup ?? []).map(({ solver, settings }) => ({ solver, settings }));
  /** @param {Contender[]} contenders */
  const change = (contenders) => send({ type: "contenders", contenders });
  const cards = [...LETTERS].map(
    (_, index) =>
      new Card(index, (revise) =>
        change(present().flatMap((each, at) => (at === index ? revise(each) : each))),
      ),
  );
  byId("contenders").append(...cards.map(({ element }) => element));
  byId("add-contender").onclick = () => change([...present(), ...present().slice(-1)]);
  for (const button of byId("matches").querySelectorAll("button")) {
    button.onclick = () => change(boot.matches[button.value]);
    model.watch(["map"], () => (button.hidden = "tours" in button.dataset !== hasCities(model)));
  }
  model.watch(["lineup"], () => {
    const lineup = model.now.lineup ?? [];
    cards.forEach((card, index) => card.show(lineup[index], lineup.length > fewest));
    byId("add-contender").toggleAttribute("disabled", lineup.length === cards.length);
  });
  return cards.map(({ element }) => element);
}

/** One contender's algorithm and settings. */
class Card {
  /** @type {Map<string, (value: Value) => void>} */
  #fields = new Map();
  #solver = "";

  /** @param {number} index @param {(revise: (old: Contender) => Contender[]) => void} change */
  constructor(index, change) {
    const [letter, template] = [LETTERS[index], find("#contender", HTMLTemplateElement)];
    this.change = change;
    this.element = /** @type {HTMLElement} */ (document.importNode(template.content, true).firstElementChild);
    Object.assign(this.element, { id: `contender-${letter}`, hidden: true });
    this.menu = find("select", HTMLSelectElement, this.element);
    this.menu.ariaLabel = t("algorithm-of", { letter });
    this.menu.onchange = () => {
      change(() => [{ solver: this.menu.value, settings: {} }]);
      this.menu.value = this.#solver; // until the server accepts it
    };
    Object.assign(this.#part(".letter"), { textContent: letter, className: `letter role-${TINTS[index]}` });
    Object.assign(this.#part(".remove"), {
      ariaLabel: t("remove-contender", { letter }),
      onclick: () => change(() => []),
    });
  }

  /** @param {Entry | undefined} entry @param {boolean} removable */
  show(entry, removable) {
    this.element.hidden = !entry;
    if (!entry) return;
    this.#part(".remove").toggleAttribute("disabled", !removable);
    this.#solver = entry.solver;
    showSolvers(this.menu, entry.solvers, entry.solver);
    refill(this.#part(".sheet"), [entry.solver, entry.parameters], () =>
      entry.parameters.map((parameter) => {
        const { element, show } = parameterField(parameter, (value) =>
          this.change(({ solver, settings }) => [
            { solver, settings: { ...settings, [parameter.name]: value } },
          ]),
        );
        this.#fields.set(parameter.name, show);
        return element;
      }),
    );
    for (const [name, value] of Object.entries(entry.values)) this.#fields.get(name)?.(value);
    const changes = Object.entries(entry.settings).map(([name, value]) =>
      describeSetting(entry, name, value),
    );
    setText(this.#part(".changes"), changes.join(", ") || t("default-settings"));
  }

  /** @param {string} selector */
  #part(selector) {
    return find(selector, HTMLElement, this.element);
  }
}

/** @param {Pick<Entry, "parameters">} entry @param {string} name @param {Value} value */
export function describeSetting(entry, name, value) {
  const parameter = entry.parameters.find((each) => each.name === name);
  return `${t(parameter?.label ?? name)}: ${t(parameter?.choices[String(value)] ?? String(value))}`;
}
