import { boot } from "./boot.js";

/** @type {Map<string, string>} */
const inMemory = new Map();

/**
 * What this tab keeps. A replay, or a page embedded in another site, keeps it in memory: it may be refused
 * storage, and must not share a room with its neighbours.
 * @type {Pick<Storage, "getItem" | "setItem" | "removeItem">}
 */
export const kept =
  !boot.recorded && (boot.embedded === null || boot.embedded === "lesson")
    ? sessionStorage
    : {
        getItem: (key) => inMemory.get(key) ?? null,
        setItem: (key, value) => void inMemory.set(key, value),
        removeItem: (key) => void inMemory.delete(key),
      };

/** @param {string} key */
export const recall = (key) => JSON.parse(kept.getItem(key) ?? "null");

/** The name and the key of this tab's rooms. @type {{room: string, key: string}} */
export const ticket = recall("ticket") ?? boot.ticket;
kept.setItem("ticket", JSON.stringify(ticket));
