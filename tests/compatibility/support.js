// What the oldest supported browsers can do, by MDN's compatibility data.
import { createRequire } from "node:module";

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

// app/static/js/base/old-browser.js and docs/explore.md name the same versions.
const OLDEST = { safari: "16.4", safari_ios: "16.4", firefox: "128", chrome: "111", chrome_android: "111" };

/** Features that the page can do without, each with what happens where it is missing. */
const OPTIONAL = new Map([
  ["html.elements.script.blocking", "the page is painted a moment before its buttons work"],
  ["api.Element.contextmenu_event", "a touch screen has a Delete button in place of the right click"],
  ["css.properties.cursor", "a touch screen has no pointer to change"],
  ["css.selectors.-webkit-inner-spin-button", "Firefox hides the same arrows by `appearance: textfield`"],
  ["css.properties.font-family.math", "the next font in the list is used"],
]);

/** The browsers that lack a feature, as a sentence, or null. `path` leads to the feature in the data. */
export function lack(...path) {
  const support = path.reduce((entry, key) => entry?.[key], data)?.__compat?.support;
  if (!support || path.some((_, last) => OPTIONAL.has(path.slice(0, last + 1).join(".")))) return null;
  const lacking = Object.entries(OLDEST).filter(
    ([browser, version]) => ![support[browser]].flat().some((statement) => covers(statement, version)),
  );
  return lacking.length
    ? `${path.join(".")} is not in ${lacking.map((each) => each.join(" ")).join(", ")}`
    : null;
}

function covers(
  { version_added: added, version_removed: removed, flags, prefix, alternative_name },
  version,
) {
  if (!added || flags || prefix || alternative_name) return false;
  return reached(version, added) && !(removed && reached(version, removed));
}

const reached = (version, release) =>
  version.localeCompare(release.replace("≤", ""), "en", { numeric: true }) >= 0;
