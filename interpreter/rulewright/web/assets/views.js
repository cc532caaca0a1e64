// The views that have a script of their own. Each may have typing that is not saved yet.

import { maps } from "./maps.js";
import * as translation from "./translation.js";

/** @type {{ shown(): void, leave(element: Element): boolean | Promise<boolean>, isBusy?(): boolean }[]} */
const views = [maps, translation];

// Called after every swap of the page's parts.
export const whenShown = () => views.forEach((view) => view.shown());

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
