// What the server sends about a race or an experiment.
/** @import { Frame, Message, Numbers, Parameter, Setup, Topics, Value } from "../types.js" */

/** @typedef {{solver: string, settings: Record<string, Value>}} Contender */
/** @typedef {Setup & {settings: Record<string, Value>, values: Record<string, Value>}} Entry */
/** @typedef {Frame & {tour: Numbers | null, length: number | null, score: number | null, broken: number, work: number}} Lane */
/** @typedef {"broken_rules" | "cut" | "cost"} Score */
/** @typedef {{key: "length" | Score, title: string, sign: number}} Measure */

/** @typedef {"invalid" | "valid" | "optimal" | "solved" | "feasible" | "best_found"} Outcome */
/** @typedef {{count: number, share: number, low: number, high: number}} Share */
/** @typedef {{mean: number, min: number, median: number, max: number} | null} Spread */
/**
 * @typedef {Record<Outcome, Share> & Partial<Record<Score | "work_to_solve" | "seconds_to_solve", Spread>> & Contender & {
 *   contender: number,
 *   cell: Value[],
 *   runs: number,
 *   failed: number,
 *   excess: Spread,
 *   seconds: Spread,
 *   histogram: {edges: number[], counts: number[]},
 *   learning: Record<"state" | "best", Record<Outcome, number[]>> | null,
 *   optimal_after: {all_found: number | null} | null,
 * }} Group
 */
/** @typedef {{parameter: string, values: Value[]}} Axis */
/**
 * @typedef {object} Findings
 * @property {number} done
 * @property {number} total
 * @property {number} seconds
 * @property {Measure["key"]} measure
 * @property {Record<string, string>} titles of the shares and scores
 * @property {Message | null} best_note what the runs are set against, if they are not tours
 * @property {boolean} proved
 * @property {boolean} running
 * @property {boolean} waiting
 * @property {boolean} lost_a_worker
 * @property {Group[]} groups
 * @property {Axis[]} sweep
 * @property {Message | null} partial_note
 * @property {number[] | null} landmarks the learning steps to mark, if their axis is logarithmic
 * @property {(Message | null)[]} learning_notes
 * @property {{invalid: number, valid: number, steps: number}} claim
 */
/** @typedef {{title: string, parameters: Parameter[], differing: Record<string, Value>, settings: Record<string, Value>}} Label */
/** @typedef {{facts: (Message | string)[], contenders: Label[], seed?: number, map?: Topics["map"]}} Labels */
/** @typedef {Partial<Record<Score | "length" | "excess", number | null>> & {index: number, seed: number, seconds: number, error: string | null}} Trial */
/** @typedef {{learning_step: number, updates: number | null, energy: number | null, length: number | null, new_best: boolean, route: number[] | null}} PaperRow */
/** @typedef {{solver: string, rows: PaperRow[], learning_steps?: number, timed_out?: boolean, pending?: boolean, error?: string | null}} RouteTable */

export {};
