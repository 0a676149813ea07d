/** @import { Poll } from "./types.js" */
import { make } from "../base/dom.js";
import { formatNumber, t } from "../base/words.js";

/**
 * A revealed poll's bars. After a second vote, the one before it is drawn in grey beside each.
 * @param {Poll} poll
 * @param {string[]} [labels] the choices in this page's language
 */
export function pollChart({ question, result }, labels = []) {
  if (!result) return [];
  const totals = result.totals.slice(-2);
  const shares = result.bars.map(({ counts }) =>
    counts.slice(-2).map((count, round) => count / (totals[round] || 1)),
  );
  const longest = Math.max(...shares.flat()) || 1;
  const rows = result.bars.map(({ label, right }, index) => {
    const bars = shares[index].map((share) => {
      const bar = make("i");
      bar.style.setProperty("--share", `${(100 * share) / longest}%`);
      return bar;
    });
    return make(
      "li",
      { className: right ? "right" : "" },
      make("span", { className: "label" }, right ? "✓ " : "", labels[index] ?? label),
      make("span", { className: "bars" }, ...bars),
      make("b", {}, shares[index].map((share) => `${Math.round(100 * share)}%`).join(" → ")),
    );
  });
  const chart = make("ul", { className: `poll-chart poll-${question.kind}`, tabIndex: 0 }, ...rows);
  if (question.kind !== "length" || result.truth === null) return [chart];
  const length = formatNumber(Number(result.truth));
  return [chart, make("p", { className: "poll-truth" }, t("poll-true-length", { length }))];
}
