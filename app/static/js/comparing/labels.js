// What a result is of. All of it comes with the result, and none from the form or the line-up beside it.
/** @import { Topics, Value } from "../types.js" */
/** @import { Label } from "./types.js" */
import { byId, make, refill } from "../base/dom.js";
import { plain, t } from "../base/words.js";
import { LETTERS, TINTS, describeSetting } from "./lineup.js";

/** @param {Label} label @param {Record<string, Value>} settings */
const listed = (label, settings) =>
  Object.entries(settings)
    .map(([name, value]) => describeSetting(label, name, value))
    .join(", ");

/** What tells it from another contender with the same solver. @param {Label} label */
const distinction = (label) => listed(label, label.differing);

/** @param {Label} label */
export const nameOf = (label) => t(label.title) + (distinction(label) && ` (${distinction(label)})`);

/** These are legends, so that an exported figure takes them along. @param {Partial<Topics>} now */
export function showLabels({ labels, findings }) {
  const { contenders = [], facts = [], seed } = labels ?? {};
  const names = contenders.map((label, index) => [`${LETTERS[index]}  ${nameOf(label)}`, TINTS[index]]);
  showLegend("findings-legend", names);
  const shared = facts.map((fact) => (typeof fact === "string" ? fact : plain(fact)));
  if (seed !== undefined) shared.push(t("seed-number", { seed }));
  const settings = contenders.map((label, index) => {
    const text = listed(label, label.settings);
    return [text && `${LETTERS[index]}  ${text}`, TINTS[index]];
  });
  const partial = findings?.partial_note ? plain(findings.partial_note) : "";
  showLegend("findings-facts", [[shared.join(" · "), ""], ...settings, [partial, "invalid"]]);
}

/** @param {string} id @param {string[][]} entries each a text and its tint */
export function showLegend(id, entries) {
  refill(byId(id), entries, () =>
    entries
      .filter(([text]) => text)
      .map(([text, tint]) => make("li", { className: tint && `role-${tint}` }, text)),
  );
}
