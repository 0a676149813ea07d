/** @import { Send } from "../types.js" */
/** @import { Model } from "../live/model.js" */
/** @import { Share } from "./types.js" */
import { byId, make, refill } from "../base/dom.js";
import { makeTable } from "../base/table.js";
import { formatNumber, t } from "../base/words.js";
import { OUTCOMES, outcomeName } from "./figures.js";
import { LETTERS, TINTS } from "./lineup.js";

const PAGE = 50;

/** @param {number} share */
const percent = (share) => String(Number((100 * share).toFixed(1)));
/** @param {number | null | undefined} value */
const above = (value) => (typeof value === "number" ? `${value.toFixed(2)}%` : "—");
/** @param {number | undefined} seconds */
const duration = (seconds) =>
  seconds === undefined
    ? "—"
    : seconds < 1
      ? `${Number((1000 * seconds).toPrecision(3))} ms`
      : `${seconds.toFixed(2)} s`;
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
    byId("earlier").toggleAttribute("disabled", !listing.start);
    byId("later").toggleAttribute(
      "disabled",
      listing.start + PAGE >= (findings?.groups[listing.group]?.runs ?? 0),
    );
    refill(byId("groups"), [findings?.done, findings?.seconds, listing.group], () => {
      if (!findings) return [];
      const rows = findings.groups.map((group, index) => {
        const { contender } = group;
        const name = [
          make("b", { className: `role-${TINTS[contender]}` }, LETTERS[contender]),
          ` ${group.cell.join(", ")}`,
        ];
        if (group.failed)
          name.push(make("b", { className: "role-invalid" }, ` ${group.failed} ${t("failed")}`));
        const shares = OUTCOMES.map(([outcome]) => (group.runs ? withInterval(group[outcome]) : "—"));
        const cells = [name, ...shares, above(group.excess?.mean), duration(group.seconds?.median)];
        return {
          cells,
          className: index === listing.group ? "role-focus" : "",
          click: () => list({ group: index }),
        };
      });
      const outcomes = OUTCOMES.map(([outcome]) => outcomeName(outcome, findings));
      return [
        makeTable([t("algorithm").toLowerCase(), ...outcomes, t("mean-excess"), t("median-time")], rows),
      ];
    });
    refill(byId("trial-rows"), trials?.rows ?? null, () => {
      const rows = (trials?.rows ?? []).map(({ index, seed, length, excess, seconds, error }) => ({
        cells: [
          t("seed-number", { seed }),
          error ?? (length === null ? t("no-tour") : formatNumber(length)),
          above(excess),
          duration(seconds),
        ],
        className: length === null ? "role-invalid" : "",
        click: () => send({ type: "take", what: "trial", index }),
      }));
      return rows.length
        ? [
            makeTable(
              ["seed", "length", "excess", "time"].map((key) => t(key)),
              rows,
            ),
          ]
        : [];
    });
  });
  return (/** @type {number} */ group) => list({ group });
}
