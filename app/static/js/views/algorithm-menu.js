/** @import { Send, SolverChoice } from "../types.js" */
/** @import { Model } from "../live/model.js" */
import { find, make, refill } from "../base/dom.js";
import { t } from "../base/words.js";

/**
 * A native select, which a phone shows in its own picker, with a group for each family.
 * The chosen option is also the closed menu's face, so it alone goes without its line.
 * @param {HTMLSelectElement} menu @param {SolverChoice[]} solvers @param {string} chosen
 */
export function showSolvers(menu, solvers, chosen) {
  /** @param {SolverChoice} solver */
  const option = ({ name, title, line, fits, limit }) => {
    const words = name === chosen ? t(title) : `${t(title)} · ${t(line)}`;
    return make("option", { value: name }, fits ? words : t("size-limit", { title: t(title), limit }));
  };
  refill(menu, [solvers, chosen], () =>
    [...new Set(solvers.map(({ family }) => family))].map((family) =>
      make("optgroup", { label: t(family) }, ...solvers.filter((each) => each.family === family).map(option)),
    ),
  );
  menu.value = chosen;
  menu.title = t(solvers.find(({ name }) => name === chosen)?.line ?? "");
}

/** @param {Model} model @param {Send} send */
export function setUpAlgorithmMenu(model, send) {
  const menu = find("#algorithm", HTMLSelectElement);
  menu.onchange = () => {
    const { setup } = model.now;
    send({ type: "solver", name: menu.value });
    // The server will refuse it, and say which solvers would fit.
    if (setup && !setup.solvers[menu.selectedIndex].fits) menu.value = setup.solver;
  };
  model.watch(["setup"], () => {
    const { setup } = model.now;
    if (!setup) return;
    showSolvers(menu, setup.solvers, setup.solver);
    menu.dataset.running = setup.solver;
  });
}
