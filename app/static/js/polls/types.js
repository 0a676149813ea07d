// They mirror app/live/protocol/commands/polls.py and app/live/rooms/polls/.

/** @typedef {number | string} Answer a choice is given by its index */
/** @typedef {{name: string, step: number}} LessonStep */
/** @typedef {{kind: string, text: string, choices: string[], lesson?: LessonStep | null, cities?: string}} Question */
/** @typedef {{id: string, number: number, question: Question, rounds: Record<string, Answer>[], truth: Answer | null}} PollRecord */
/** @typedef {{bars: {label: string, counts: number[], right: boolean}[], totals: number[], truth: Answer | null}} Result */
/** @typedef {{id: string, question: Question, round: number, state: string, result: Result | null, record?: PollRecord}} Poll only the presenter gets the record */
/** @typedef {{poll: string, round: number, answer: Answer}} Vote */
/** @typedef {{shown: Poll | null, polls: PollRecord[], hasTour: boolean}} PollNews */

export {};
