/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} [within]
 * @returns {T}
 */
export function find(selector, type, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`The page has no ${selector}`);
  return found;
}

/** @param {string} id */
export const byId = (id) => find(`#${id}`, HTMLElement);

/**
 * Strings become text nodes, so users' text is never read as markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {...(Node | string)} children
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/**
 * Rebuild an element's children only when what they show has changed, which saves layout.
 * Focus stays on the control in the same place.
 * @param {Element} element
 * @param {unknown} source
 * @param {() => (Node | string)[]} children
 * @returns {boolean} whether it had changed
 */
export function refill(element, source, children) {
  const signature = JSON.stringify(source);
  if (shown.get(element) === signature) return false;
  shown.set(element, signature);
  const controls = () => [...element.querySelectorAll("button, input, select, a")];
  const focused = controls().findIndex((control) => control === document.activeElement);
  element.replaceChildren(...children());
  const heir = focused < 0 ? null : (controls()[focused] ?? element);
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
  return true;
}

/** @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/**
 * An element of another page of this server, or null if that cannot be had.
 * @param {URL} url
 * @param {string} selector
 * @returns {Promise<HTMLElement | null>}
 */
export async function fetchElement(url, selector) {
  try {
    const response = await fetch(url);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    return /** @type {HTMLElement | null} */ (page.querySelector(selector));
  } catch {
    return null;
  }
}
