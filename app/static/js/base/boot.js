import { byId } from "./dom.js";

/**
 * What the server put in the page for its scripts.
 * @type {{
 *   words: Record<string, string>,
 *   embedded: string | null,
 *   followed: string | null,
 *   recorded: boolean,
 *   shown: string[],
 *   onlyParameters: string[],
 *   roles: string[],
 *   ticket: {room: string, key: string},
 *   limits: {file: number, message: number, poll: number, choices: number},
 *   matches: Record<string, import("../comparing/types.js").Contender[]>,
 * }}
 */
export const boot = JSON.parse(byId("boot").textContent ?? "");

/** An address on this server, whatever path prefix it stands behind. @param {string} path */
export const address = (path) => new URL(`../../../${path}`, import.meta.url);
