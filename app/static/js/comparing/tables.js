/** @import { Send } from "../types.js" */
/** @import { Model } from "../live/model.js" */
/** @import { Share } from "./types.js" */
import { byId, make, refill, setText } from "../base/dom.js";
import { makeTable } from "../base/table.js";
import { t } from "../base/words.js";
import { LETTERS, TINTS } from "./lineup.js";
import { duration, groupColumns, isOfTours, outcomeName, outcomesOf, runColumns } from "./scores.js";

const PAGE = 50;

/** @param {number} share */
const percent = (share) => String(Number((100 * share).toFixed(1)));
/** @param {Share} share */
const withInterval = ({ share, low, high }) => [
  `${percent(share)}% `,
  make("small", {}, `${percent(low)}–${percent(high)}`),
];

/** Each group's totals, and the runs of the chosen one. Returns the way to choose. @param {Model} model @param {Send} send */
export function setUpTables(model, send) {
  let listing = { group: 0, order: "seed", start: 0 };
  /** @param {Partial<typeof listing>} change */
  const list = (change) => {
    listing = { ...listing, start: 0, ...change };
    send({ type: "trials", ...listing });
  };
  byId("by-length").onclick = () => list({ order: listing.order === "seed" ? "length" : "seed" });
  byId("earlier").onclick = () => list({ start: Math.max(0, listing.start - PAGE) });
  byId("later").onclick = () => list({ start: listing.start + PAGE });

  model.watch(["findings", "trials"], () => {
    const { findings, trials } = model.now;
    listing = trials?.listing ?? listing;
    byId("by-length").ariaPressed = String(listing.order === "length");
    setText(byId("by-length"), t(findings && !isOfTours(findings) ? "best-first" : "shortest-first"));
    byId("earlier").toggleAttribute("disabled", !listing.start);
    byId("later").toggleAttribute(
      "disabled",
      listing.start + PAGE >= (findings?.groups[listing.group]?.runs ?? 0),
    );
    refill(byId("groups"), [findings?.done, findings?.seconds, listing.group], () => {
      if (!findings) return [];
      const columns = groupColumns(findings);
      const rows = findings.groups.map((group, index) => {
        const { contender } = group;
        const name = [
          make("b", { className: `role-${TINTS[contender]}` }, LETTERS[contender]),
          ` ${group.cell.join(", ")}`,
        ];
        if (group.failed)
          name.push(make("b", { className: "role-invalid" }, ` ${group.failed} ${t("failed")}`));
        const shares = outcomesOf(findings).map(([outcome]) =>
          group.runs ? withInterval(group[outcome]) : "—",
        );
        const cells = [name, ...shares, ...columns.map(([, cell]) => cell(group))];
        return {
          cells,
          className: index === listing.group ? "role-focus" : "",
          click: () => list({ group: index }),
        };
      });
      const outcomes = outcomesOf(findings).map(([outcome]) => outcomeName(outcome, findings));
      const titles = [t("algorithm"), ...outcomes, ...columns.map(([title]) => title)];
      return [
        makeTable(
          titles.map((title) => title.toLowerCase()),
          rows,
        ),
      ];
    });
    refill(byId("trial-rows"), trials?.rows ?? null, () => {
      if (!findings || !trials?.rows.length) return [];
      const columns = runColumns(findings);
      const rows = trials.rows.map((run) => ({
        cells: [
          t("seed-number", { seed: run.seed }),
          ...columns.map(([, cell], at) => (!at && run.error) || cell(run)),
          duration(run.seconds),
        ],
        className: run.length === null || run.broken_rules || run.error ? "role-invalid" : "",
        click: () => send({ type: "take", what: "trial", index: run.index }),
      }));
      return [makeTable([t("seed"), ...columns.map(([title]) => title), t("time")], rows)];
    });
  });
  return (/** @type {number} */ group) => list({ group });
}
