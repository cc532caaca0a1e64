// A question about spots or ways can be answered on the picture of its tile. The list of its options
// stays the control: a click on the picture presses the option that it stands for.

import { all, maybe } from "./dom.js";

/** @typedef {{ control: HTMLElement, route: string[] }} Way An option, and its spots on one tile. */

const SHAPES = "[data-name], [data-ends]";

/** @type {WeakSet<Element>} The options that earlier clicks have left to choose from. */
let narrowed = new WeakSet();

/** The pictures of the tiles that the maps end in, or that is about to be laid. */
function pictures() {
  return all(HTMLElement, "[data-tile]").flatMap((frame) => {
    const tile = all(SVGElement, "svg.laid, svg.tile", frame).at(-1);
    return tile ? [{ tile, ways: waysOn(`${frame.dataset.tile}:`) }] : [];
  });
}

/** @param {string} prefix @returns {Way[]} */
function waysOn(prefix) {
  return all(HTMLElement, "#now [data-route]").flatMap((control) => {
    const spots = (control.dataset.route ?? "").split(" ").filter((spot) => spot.startsWith(prefix));
    return spots.length ? [{ control, route: spots.map((spot) => spot.slice(prefix.length)) }] : [];
  });
}

/**
 * A way on begins with the path from where the trail stands, which it does not list.
 * @param {Way} way @param {SVGElement} shape @param {Element} tile
 */
function passes({ route }, shape, tile) {
  if (shape.dataset.name) return route.includes(shape.dataset.name);
  const [a, b] = (shape.dataset.ends ?? "").split(" ");
  const stops = [tile.querySelector(".here")?.getAttribute("data-name"), ...route];
  return stops.some((stop, at) => (stop === a && stops[at + 1] === b) || (stop === b && stops[at + 1] === a));
}

/**
 * Where some ways begin and others end, a first click is the way in, and a second the way out.
 * @param {Way[]} ways @param {SVGElement} shape @param {Element} tile
 */
function meantBy(ways, shape, tile) {
  const passing = ways.filter((way) => passes(way, shape, tile));
  const left = passing.filter((way) => narrowed.has(way.control));
  const some = left.length ? left : passing;
  const at = (left.length ? [-1] : [0, -1]).map((end) => some.filter((way) => way.route.at(end) === shape.dataset.name));
  return at.find((found) => found.length) ?? some;
}

/** Shows on the picture and in the list what a shape or an option stands for. @param {Element | null} target */
function point(target) {
  const [shape, option] = [maybe(SVGElement, target?.closest(SHAPES)), target?.closest("[data-route]")];
  for (const { tile, ways } of pictures()) {
    const isOnTile = shape && tile.contains(shape);
    const pointed = isOnTile ? meantBy(ways, shape, tile) : ways.filter((way) => way.control === option);
    const meant = pointed.length ? pointed : ways.filter((way) => narrowed.has(way.control));
    for (const way of ways) way.control.classList.toggle("meant", meant.includes(way));
    for (const one of all(SVGElement, SHAPES, tile)) {
      one.classList.toggle("offered", ways.some((way) => passes(way, one, tile)));
      one.classList.toggle("meant", meant.some((way) => passes(way, one, tile)));
    }
  }
}

export const maps = { shown: () => point(null), leave: async () => true };

for (const kind of ["pointerover", "focusin"]) {
  document.addEventListener(kind, ({ target }) => point(maybe(Element, target)));
}

document.addEventListener("click", ({ target, detail }) => {
  const shape = maybe(SVGElement, maybe(Element, target)?.closest(".offered"));
  const picture = shape && pictures().find(({ tile }) => tile.contains(shape));
  if (!shape || !picture || detail > 1) return;
  const controls = meantBy(picture.ways, shape, picture.tile).map((way) => way.control);
  narrowed = new WeakSet(controls.length > 1 ? controls : []);
  if (controls.length === 1) controls[0]?.click();
  point(shape);
});
