// The other end of app/replay/tape.py.
/** @import { Pair, Value } from "../types.js" */
import { inflate, parse } from "../live/wire.js";

/**
 * Where a frame stands in its run. The last three say that the run has just come to one.
 * @typedef {{step: number, count: number, packets: number[], minimum?: 1, moment?: 1, rest?: 1}} Place
 */
/** @typedef {{seed?: number, moves?: string, parameters?: Record<string, Value>}} Choice */
/** @typedef {{frames: Place[], curves: Pair[], whole: number[], opening: number, pace: number, choice: Choice}} Take */
/**
 * @typedef {object} Tape
 * @property {Take[]} takes
 * @property {number} words the packet with their wording
 * @property {number[][] | null} [distances] where the reader may draw a tour
 * @property {(number: number) => [string, any]} packet its topic and body
 */

/** @param {string} base64 @returns {Promise<Tape>} */
export async function readTape(base64) {
  const text = atob(base64);
  const buffer = await inflate(new Uint8Array(text.length).map((_, at) => text.charCodeAt(at)));
  const parts = [];
  for (let at = 0; at < buffer.byteLength;) {
    const end = at + 4 + new DataView(buffer).getUint32(at, true);
    parts.push(buffer.slice(at + 4, end));
    at = end;
  }
  const [index, ...packets] = parts;
  const packet = (/** @type {number} */ number) => parse(packets[number]);
  return { ...JSON.parse(new TextDecoder().decode(index)), packet };
}
