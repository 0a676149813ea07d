// Canvases take their colours and type size from the style sheet.
import { boot } from "./boot.js";

/** @type {Map<string, string>} */
const cache = new Map();
addEventListener("resize", () => cache.clear()); // the magnification depends on the window

/** @param {string} name a custom property, without its dashes */
export function colour(name) {
  if (!cache.has(name)) cache.set(name, getComputedStyle(document.body).getPropertyValue(`--${name}`).trim());
  return cache.get(name) ?? "";
}

/** @param {number} role */
export const roleName = (role) => boot.roles[role];

/** @param {number} role */
export const roleColour = (role) => colour(roleName(role));

/** How much larger than usual marks and captions are. */
export const magnification = () => Number(colour("magnification"));

/** @param {number} pixels @param {number} [weight] */
export const font = (pixels, weight = 400) => `${weight} ${pixels}px ${colour("family")}`;

/** @param {() => void} redraw */
export function onThemeChange(redraw) {
  new MutationObserver(() => {
    cache.clear();
    redraw();
  }).observe(document.documentElement, { attributeFilter: ["data-scheme", "data-full-screen"] });
}
