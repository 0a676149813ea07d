// A lesson's replay holds a few seeds and settings. A control leads to the one that comes closest.
/** @import { Command, Value } from "../types.js" */
/** @import { Take } from "./tape.js" */

/** @param {Take[]} takes @param {Take} present @param {Command} command */
export function takeFor(takes, present, command) {
  const { seed, moves } = present.choice;
  if (command.type === "set") return nearest(takes, present, Object(command.parameters));
  if (command.type === "landscape")
    return takes.find(({ choice }) => choice.seed === seed && choice.moves === command.moves) ?? present;
  const at = takes.indexOf(present);
  const others = [...takes.slice(at), ...takes.slice(0, at)];
  return others.find(({ choice }) => choice.seed !== seed && choice.moves === moves) ?? present;
}

/** @param {Take[]} takes @param {Take} present @param {Record<string, Value>} parameters */
function nearest(takes, present, parameters) {
  const [name, value] = Object.entries(parameters)[0] ?? [];
  /** @param {Take} take */
  const gap = ({ choice }) => {
    const own = choice.parameters?.[name];
    return typeof own === "number" ? Math.abs(own - Number(value)) : Number(own !== value);
  };
  return takes.reduce((best, take) => (gap(take) < gap(best) ? take : best), present);
}
