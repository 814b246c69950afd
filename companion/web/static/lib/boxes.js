// This module measures where things are on the screen.

/** @typedef {{ left: number, top: number, right: number, bottom: number }} Box */

const CONTROLS = "button, a[href], label, select, input, summary";

/** @type {(x: number, y: number) => Box} */
export const boxAt = (x, y) => ({ left: x - 1, top: y - 1, right: x + 1, bottom: y + 1 });

/**
 * Returns the area that two boxes share.
 * @type {(a: Box, b: Box) => number}
 */
export const overlap = (a, b) =>
  Math.max(0, Math.min(a.right, b.right) - Math.max(a.left, b.left)) *
  Math.max(0, Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));

/** @type {(a: Box, b: Box) => boolean} */
export const sameBox = (a, b) =>
  ["left", "top", "right", "bottom"].every((side) => Math.abs(a[side] - b[side]) < 1);

/**
 * Returns every control that a finger could be aimed at now.
 * @type {(root: Element) => { element: Element, box: Box }[]}
 */
export function controlsInSight(root) {
  const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  return [...root.querySelectorAll(CONTROLS)]
    .filter((element) => !element.matches("details:not([open]) > :not(summary), details:not([open]) > * *"))
    .map((element) => ({ element, box: element.getBoundingClientRect() }))
    .filter(({ box }) => overlap(box, screen));
}
