// What an experiment's runs are compared by. A group has only the shares and spreads that suit its problem.
/** @import { Findings, Group, Outcome, Trial } from "./types.js" */
import { formatNumber, language, t } from "../base/words.js";

/** @type {[Outcome, string][]} */
export const OUTCOMES = [
  ["invalid", "invalid"],
  ["valid", "state"],
  ["optimal", "valid"],
];
/** @type {[Outcome, string][]} */
const OTHER_OUTCOMES = [
  ["solved", "valid"],
  ["feasible", "state"],
  ["best_found", "valid"],
];
const COMPACT = new Intl.NumberFormat(language, { notation: "compact", maximumSignificantDigits: 3 });

/** @param {Findings} findings */
export const isOfTours = ({ measure }) => measure === "length";

/** Each with its tint. @param {Findings} findings */
export const outcomesOf = ({ groups }) =>
  [...OUTCOMES, ...OTHER_OUTCOMES].filter(([outcome]) => outcome in groups[0]);

/** Unless the optimum is proved, the most that can be said is "best known". @param {Outcome} outcome @param {Findings} findings */
export function outcomeName(outcome, findings) {
  if (!isOfTours(findings)) return t(findings.titles[outcome]);
  return t(outcome !== "optimal" ? outcome : findings.proved ? "optimal-share" : "best-known-share");
}

/** Tours are scored by their excess. @param {Findings} findings @param {Group} group */
export const meanScore = ({ measure }, group) => group[measure === "length" ? "excess" : measure]?.mean;

/** @param {number | null | undefined} value @param {(value: number) => string} write */
const written = (value, write) => (typeof value === "number" ? write(value) : "—");
/** @param {number | null | undefined} value */
export const scoreText = (value) => written(value, formatNumber);
/** @param {number | null | undefined} value */
export const workText = (value) => written(value, COMPACT.format);
/** @param {number | null | undefined} value */
const above = (value) => written(value, (excess) => `${excess.toFixed(2)}%`);
/** @param {number | undefined} value */
export const duration = (value) =>
  written(value, (seconds) =>
    seconds < 1 ? `${Number((1000 * seconds).toPrecision(3))} ms` : `${seconds.toFixed(2)} s`,
  );

/** The totals' columns after the shares. @param {Findings} findings @returns {[string, (group: Group) => string][]} */
export function groupColumns(findings) {
  const { measure, titles } = findings;
  /** @type {[string, (group: Group) => string]} */
  const mean = isOfTours(findings)
    ? [t("mean-excess"), (group) => above(group.excess?.mean)]
    : [t(titles.mean), (group) => scoreText(meanScore(findings, group))];
  if (measure !== "broken_rules")
    return [mean, [t("median-time"), (group) => duration(group.seconds?.median)]];
  return [
    mean,
    [t(titles.work_to_solve), (group) => workText(group.work_to_solve?.median)],
    [t("time-to-solve"), (group) => duration(group.seconds_to_solve?.median)],
  ];
}

/** What a listed run scored. @param {Findings} findings @returns {[string, (run: Trial) => string][]} */
export function runColumns({ measure, titles }) {
  if (measure === "length") {
    return [
      [t("length"), ({ length }) => (length === null ? t("no-tour") : scoreText(length))],
      [t("excess"), ({ excess }) => above(excess)],
    ];
  }
  return [[t(titles.measure), (run) => scoreOrBroken(run[measure], run.broken_rules)]];
}

/** A state that breaks rules has no cost to compare. @param {number | null | undefined} score @param {number | null | undefined} count */
export const scoreOrBroken = (score, count) =>
  score === null && count ? t("breaks-rules", { count }) : scoreText(score);
