/** @import { Send } from "../types.js" */

/** @param {object} problem */
const spelled = (problem) => JSON.stringify(problem, Object.keys(problem).sort());

/**
 * An editor's changes that the room has yet to confirm. On a slow line its replies lag behind the user.
 * @template {object} Problem
 */
export class Draft {
  /** @type {Problem[]} */
  #unconfirmed = [];
  #send;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
  }

  /** @returns {Problem | undefined} */
  get latest() {
    return this.#unconfirmed.at(-1);
  }

  /** @param {Problem} problem */
  propose(problem) {
    this.#unconfirmed.push(problem);
    this.#send({ type: "problem", problem });
  }

  /** Whether the room's problem is news, and not a reply to a change made here. @param {Problem | null} problem */
  isNews(problem) {
    const index = problem ? this.#unconfirmed.map(spelled).lastIndexOf(spelled(problem)) : -1;
    this.#unconfirmed = index < 0 ? [] : this.#unconfirmed.slice(index + 1);
    return index < 0;
  }
}
