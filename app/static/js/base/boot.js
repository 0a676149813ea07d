import { byId } from "./dom.js";

/**
 * What the server put in the page for its scripts.
 * @type {{
 *   words: Record<string, string>,
 *   roles: string[],
 *   ticket: {room: string, key: string},
 *   limits: {file: number, message: number},
 * }}
 */
export const boot = JSON.parse(byId("boot").textContent ?? "");

/** An address on this server, whatever path prefix it stands behind. @param {string} path */
export const address = (path) => new URL(`../../../${path}`, import.meta.url);
