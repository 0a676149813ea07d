/** A random secret that is the same in every tab of this browser, so that a phone counts once. */
export function phoneKey() {
  // Not `randomUUID`, which a page served over plain HTTP lacks.
  const key = localStorage.getItem("phone") ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  localStorage.setItem("phone", key);
  return key;
}
