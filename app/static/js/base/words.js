/** @import { Message } from "../types.js" */
import { boot } from "./boot.js";
import { make } from "./dom.js";

export const language = document.documentElement.lang.slice(0, 2);
const COLOURED = /\[([a-z]+)\|([^\]]*)\]/g;

/** Add the wording that came with a message from the server. @param {Record<string, Record<string, string>>} words */
export function addWords(words) {
  for (const [key, wording] of Object.entries(words)) boot.words[key] = wording[language];
}

/** A JSON answer from the server, whose messages can then be shown. @param {Response} response */
export async function readAnswer(response) {
  const { words = {}, ...answer } = await response.json();
  addWords(words);
  return answer;
}

/** @param {string} template @param {Record<string, string | number | Message>} args @returns {string} */
function filled(template, args) {
  return template.replace(/\{(\w+)\}/g, (_, name) => {
    const value = args[name];
    return typeof value === "object" ? t(value.key, value.args) : String(value);
  });
}

/** A key's wording as plain text. @param {string} key @param {Record<string, string | number | Message>} [args] */
export function t(key, args = {}) {
  return filled((boot.words[key] ?? key).replace(COLOURED, "$2"), args);
}

/** @param {string | Message} message */
export const plain = (message) => (typeof message === "string" ? message : t(message.key, message.args));

/**
 * A message whose words take the colours of their marks. Arguments are filled in last, so they stay text.
 * @param {string | Message} message
 * @returns {(Node | string)[]}
 */
export function coloured(message) {
  if (typeof message === "string") return [message];
  const parts = (boot.words[message.key] ?? message.key).replaceAll(" = ", "\u00a0=\u00a0").split(COLOURED); // no line ends or begins with “=”
  return parts.flatMap((part, index) => {
    if (index % 3 === 1) return [];
    const nodes = part
      .split(/\{(\w+)\}/)
      .flatMap((text, odd) => (odd % 2 ? coloured(message.args[text]) : text));
    return index % 3 ? make("b", { className: `role-${parts[index - 1]}` }, ...nodes) : nodes;
  });
}

/**
 * The same as `format_number` in solvers/text.py: four significant digits, or three below 0.1, and an exact
 * value is not padded.
 * @param {number} value
 */
export function formatNumber(value) {
  const size = Math.abs(value);
  if (size < 1e15 && (size >= 1000 || Number.isInteger(value))) return value.toFixed(0);
  const rounded = value.toPrecision(size >= 0.1 ? 4 : 3);
  if (Number(rounded) !== value) return rounded;
  return size < 1e15 ? String(value) : value.toExponential();
}
