/** @import { Contents } from "./contents.js" */
/** @import { MapView } from "./view.js" */
import { make, refill } from "../base/dom.js";
import { roleName } from "../base/theme.js";
import { formatNumber, t } from "../base/words.js";

/** Say which line of the map is which. @param {Element} list @param {MapView} view */
export function setUpLegend(list, view) {
  view.watch(() => {
    const shown = entries(view.contents);
    refill(list, shown, () =>
      shown.map(([role, line, words]) => make("li", { className: `role-${role} ${line}-line` }, words)),
    );
  });
}

/** A running solver's entry names no length, so that it stands still. @param {Contents} contents */
function entries({ bold, pale, dotted, bands, state, marks }) {
  /** @param {string} key @param {number | null} length */
  const measured = (key, length) =>
    length === null ? t(key) : t("named-length", { name: t(key), length: formatNumber(length) });
  const ring = state.some(({ layer }) => layer === "ring");
  const held = state.find((layer) => layer.layer === "tour");
  const shown = [];
  if (bold && bold.kind !== "present") {
    const name = {
      result: "result-tour",
      recorded: "recorded-tour",
      hand: "your-tour",
      presented: "presenters-tour",
    }[bold.kind];
    shown.push([bold.tint, "bold", measured(name, bold.length)]);
    const present = ring ? t("present-ring") : held ? measured("state-on-map", held.length) : t("not-a-tour");
    if (state.length) shown.push(["state", "thin", present]);
  } else if (bold || state.length) shown.push(["state", "bold", t(ring ? "present-ring" : "state-on-map")]);
  if (dotted) shown.push(["valid", "dotted", t("recorded-tour")]);
  if (pale) shown.push(["valid", bands.length ? "thin" : "pale", t("best-on-map")]);
  if (bands.some((layer) => layer.layer === "edges" && layer.pairs.length))
    shown.push(["lift", "pale", t("learned-weights")]);
  const discs = bands.find((layer) => layer.layer === "discs");
  if (discs) shown.push(["pull", "pale", t("discs")]);
  if (discs && discs.ends.length > 1) shown.push(["lift", "pale", t("moats")]);
  if (
    marks.some(
      (layer) => layer.layer === "marks" && roleName(layer.role) === "invalid" && layer.cities.length,
    )
  )
    shown.push(["invalid", "ring", t("faulty-cities")]);
  return shown;
}
