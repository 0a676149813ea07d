import { boot } from "./boot.js";

/** Whether this page has a control, by its name in app/embedding.py. @param {string} control */
export function offers(control) {
  const [, parameter] = control.split("parameter:");
  if (!parameter) return boot.shown.includes(control);
  const only = boot.onlyParameters;
  return boot.shown.includes("parameters") && (!only.length || only.includes(parameter));
}
