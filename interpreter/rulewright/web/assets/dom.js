// Finding elements, with their types. What the templates always hold is an error to be without.

/**
 * @template T
 * @typedef {abstract new () => T} Kind
 */

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */

/**
 * @template T
 * @param {T | null | undefined} value
 */
export function present(value) {
  if (value === null || value === undefined) throw new TypeError("The page lacks something that its script needs");
  return value;
}

/**
 * @template T
 * @param {Kind<T>} kind
 * @param {unknown} value
 */
export const maybe = (kind, value) => (value instanceof kind ? value : null);

/**
 * @template T
 * @param {Kind<T>} kind
 * @param {unknown} value
 */
export const must = (kind, value) => present(maybe(kind, value));

/**
 * @template T
 * @param {Kind<T>} kind
 * @param {string} selector
 * @param {ParentNode} holder
 */
export const all = (kind, selector, holder = document) => [...holder.querySelectorAll(selector)].map((one) => must(kind, one));

/**
 * @param {string} selector
 * @param {ParentNode} holder
 */
export const find = (selector, holder = document) => maybe(HTMLElement, holder.querySelector(selector));

/** @param {string | undefined} id */
export const byId = (id) => present(document.getElementById(present(id)));

/** @param {Event} event */
export const targetOf = (event) => must(Element, event.target);

/**
 * @param {unknown} value
 * @returns {Field | null}
 */
export const asField = (value) => maybe(HTMLInputElement, value) ?? maybe(HTMLSelectElement, value) ?? maybe(HTMLTextAreaElement, value);
