/** @import { Model } from "../live/model.js" */
/** @import { MapView } from "../map/view.js" */
import { byId, setText } from "../base/dom.js";
import { notify } from "../base/notice.js";
import { colour } from "../base/theme.js";
import { formatNumber, plain, t } from "../base/words.js";

const ROUNDING = 1e-9; // the same tour, summed in another order

/** How far a length is above the optimum. A miss never shows as 0%. @param {number} length @param {number} optimum */
export function excess(length, optimum) {
  const percent = optimum ? 100 * (length / optimum - 1) : length && Infinity;
  if (Math.abs(percent) < 100 * ROUNDING) return "0%";
  return `${Math.abs(percent) < 1 ? percent.toPrecision(2) : percent.toFixed(percent < 100 ? 1 : 0)}%`;
}

/** The optimum, and the tours that are measured against it. @param {Model} model @param {MapView} view */
export function setUpOptimum(model, view) {
  const overlay = byId("overlay");
  overlay.onclick = () => {
    overlay.ariaPressed = String(overlay.ariaPressed !== "true");
    view.request();
  };
  view.overlays.push((scene) => {
    const { yardstick } = model.now;
    if (overlay.ariaPressed !== "true" || !yardstick?.found) return;
    scene.tour(yardstick.found.tour, { colour: colour("ink"), dash: [7, 7], weight: 0.5 });
  });
  model.watch(["yardstick"], () => view.request());

  model.watch(["yardstick", "best", "hand"], () => {
    const { yardstick, best } = model.now;
    const hand = model.now.hand?.length ?? null;
    const [found, length] = [yardstick?.found, best?.length ?? null];
    // What anyone has found here is known, too.
    const known = Math.min(found?.length ?? Infinity, length ?? Infinity, hand ?? Infinity);
    byId("hand").hidden = hand === null;
    setText(
      byId("hand-length"),
      hand === null ? "" : formatNumber(hand) + (found ? ` (+${excess(hand, known)})` : ""),
    );
    byId("yardstick").hidden = !found && !yardstick?.pending;
    overlay.hidden = !found;
    setText(
      byId("optimum-kind"),
      t(!found ? "optimum-pending" : found.proved ? "optimum-proved" : "optimum-known"),
    );
    const figures = { length: formatNumber(known), bound: formatNumber(found?.bound ?? 0) };
    setText(
      byId("optimum"),
      !found ? t("working") : found.proved || !found.bound ? figures.length : t("with-bound", figures),
    );
    setText(byId("excess-kind"), t(!found || found.proved ? "above-optimum" : "above-known"));
    const above = found && length !== null ? excess(length, known) : "—";
    setText(byId("excess"), above === "0%" && found?.proved ? t("no-excess") : above);
  });

  model.watch(["recorded"], () => {
    const length = model.now.recorded?.length ?? null;
    byId("recorded").hidden = length === null;
    setText(byId("recorded-length"), formatNumber(length ?? 0));
  });
}

/** Say so when a stored run replays to something else. @param {Model} model */
export function warnOfDifferentReplay(model) {
  model.watch(["recorded"], () => {
    const difference = model.now.recorded?.difference;
    if (difference) notify(plain(difference), true);
  });
}
