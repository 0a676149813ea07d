// A file changes its language by loading again. A sandboxed frame has no storage, but its name outlasts that.
const MARK = "tourscape";

const carried = () => (window.name.startsWith(`${MARK} `) ? window.name.split(" ") : []);

export const languageChosen = () => carried()[1];

/** The step at which the reader chose that language, once. */
export function stepLeftAt() {
  const [, language, step] = carried();
  if (language) window.name = `${MARK} ${language}`;
  return step ? Number(step) : null;
}

/** @param {string} language */
export function reopenIn(language) {
  window.name = `${MARK} ${language} ${document.getElementById("step-count")?.dataset.step ?? ""}`;
  location.reload();
}
