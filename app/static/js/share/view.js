// A link keeps the view after its run, as in "#run=…,unit=3,chart=1". A shell leaves commas alone.

/** @typedef {Record<string, number | undefined>} LinkedView */

/** What to append to a link. @param {LinkedView} view */
export function viewSuffix(view) {
  return Object.entries(view)
    .map(([name, value]) => (value === undefined ? "" : `,${name}=${value}`))
    .join("");
}

/** @param {string} link @returns {LinkedView} */
export function linkedView(link) {
  const options = link.split("#run=")[1]?.matchAll(/,([a-z]+)=(-?\d{1,2}(?:\.\d+)?)/g) ?? [];
  return Object.fromEntries([...options].map(([, name, value]) => [name, Number(value)]));
}
