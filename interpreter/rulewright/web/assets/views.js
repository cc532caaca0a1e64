// The views that have a script of their own. Each may have typing that is not saved yet.

import { maps } from "./maps.js";
import * as translation from "./translation.js";
import * as write from "./write.js";

/**
 * What a view may ask of the page.
 * @typedef {object} Page
 * @property {(address: string) => Promise<unknown>} go as a link does
 * @property {(address: string) => Promise<unknown>} refresh quietly, and only if no click is under way
 * @property {(holder: Element, html: string) => void} fill with a piece that the application has sent
 */

/** @type {{ shown(page: Page): void, leave(element: Element): boolean | Promise<boolean>, isBusy?(): boolean }[]} */
const views = [maps, translation, write];

/**
 * Called after every swap of the page's parts.
 * @param {Page} page
 */
export const whenShown = (page) => views.forEach((view) => view.shown(page));

/**
 * Called before a link or a form is followed, with that element. False if it must not be.
 * @param {Element} element
 */
export async function beforeLeaving(element) {
  for (const view of views) if (!(await view.leave(element))) return false;
  return true;
}

// While one is being typed in, the page does not follow the files by itself.
export const isBusy = () => views.some((view) => view.isBusy?.());
