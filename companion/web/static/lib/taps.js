// This module keeps a tap that was aimed at one control from acting on another that has just taken its place.
//
// Each drawing is compared with the one before. A control that now lies where a different one lay is
// suspended for as long as a finger takes to notice. A press that begins in that time does nothing, and the
// player is told so. A control with `data-harmless` is never suspended: that is for those that send nothing
// and show nobody else's secret.

import { boxAt, controlsInSight, overlap, sameBox } from "./boxes.js";
import { t } from "./text.js";
import { toast } from "./toast.js";

/** This is longer than a person's reaction, and than the gap in a double tap. */
const SUSPENSION_MS = 600;
const NEVER_SUSPENDED = "[data-harmless], [data-why], :disabled, input:not([type=checkbox]), summary";

/** @typedef {{ element: Element, box: import("./boxes.js").Box, meaning: string }} Control */

/** @type {(Control & { until: number })[]} These were lately on the screen, and may still be aimed at. */
let targets = [];
/** @type {WeakMap<Element, number>} */
const suspendedUntil = new WeakMap();
/** @type {WeakMap<Element, string>} */
const subjects = new WeakMap();
let subjectChangedAt = -Infinity;
let pressBeganAt = Infinity;
let pressMissed = false;
/** @type {import("./boxes.js").Box | null} */
let lastTap = null;

/**
 * Changes what is in `root`, and suspends each control that a tap may now hit by mistake.
 * @param {Element} root
 * @param {() => void} draw
 * @param {{ subject?: string, expected?: boolean }} change `subject` is what the controls are about, such as
 *   whose turn it is: with another subject, the same button is another control. A change is `expected` if
 *   the player has just asked for it, and then only a second tap on the same spot can be a mistake.
 */
export function guardTaps(root, draw, { subject = "", expected = false } = {}) {
  const now = performance.now();
  const before = controls(root);
  const focused = root.querySelector(":focus-visible");
  const sameSubject = (subjects.get(root) ?? subject) === subject;
  if (!sameSubject) subjectChangedAt = now;
  subjects.set(root, subject);
  draw();
  const after = controls(root);

  const aimedAt = expected && sameSubject ? underLastTap(before) : before;
  const until = now + SUSPENSION_MS;
  const gone = before.filter((old) => !isAmong(after, old)).map(({ meaning }) => meaning);
  targets = targets.filter((target) => target.until > now);
  for (const old of aimedAt) if (gone.includes(old.meaning)) targets.push({ ...old, until });

  for (const control of after) {
    const { element, meaning } = control;
    const isNew = !isAmong(before, control);
    if (!isNew && element.closest("[role=dialog]")) continue; // it lies above whatever has moved
    const covered = isNew ? aimedAt.map((old) => ({ ...old, until })) : [];
    const displaced = [...targets, ...covered].filter(
      (old) => old.meaning !== meaning && overlap(old.box, control.box),
    );
    for (const old of displaced) suspend(element, old.until);
    const keptTheKeys = element === focused && element === document.activeElement;
    if (keptTheKeys && !before.some((old) => old.element === element && old.meaning === meaning))
      suspend(element, until);
  }
  for (const { element } of after) markSuspended(element);
}

/**
 * Returns the controls in sight. Each means what it says, about its subject.
 * A `data-key` round it, as a picker has, is a subject of its own.
 * @type {(root: Element) => Control[]}
 */
function controls(root) {
  return controlsInSight(root).map(({ element, box }) => {
    const subject = element.closest("[data-key]")?.getAttribute("data-key") ?? subjects.get(root);
    const says = ["aria-label", "title"].map((name) => element.getAttribute(name));
    return { element, box, meaning: JSON.stringify([subject, says, element.textContent]) };
  });
}

/** @type {(all: Control[], one: Control) => boolean} */
const isAmong = (all, one) =>
  all.some(({ meaning, box }) => meaning === one.meaning && sameBox(box, one.box));

/** @type {(all: Control[]) => Control[]} */
const underLastTap = (all) =>
  all.flatMap((control) => (lastTap && overlap(control.box, lastTap) ? { ...control, box: lastTap } : []));

/** @type {(element: Element, until: number) => void} */
function suspend(element, until) {
  if (until <= (suspendedUntil.get(element) ?? 0)) return;
  suspendedUntil.set(element, until);
  setTimeout(() => markSuspended(element), until - performance.now() + 2); // a timer can round down
}

/** @type {(element: Element, time: number) => boolean} */
const isSuspendedAt = (element, time) =>
  time < (suspendedUntil.get(element) ?? 0) && !element.matches(NEVER_SUSPENDED);

/** @param {Element} element */
function markSuspended(element) {
  const suspended = isSuspendedAt(element, performance.now());
  if (suspended !== element.classList.contains("suspended")) element.classList.toggle("suspended");
}

const sayMissed = () => toast(t("page.changed-under-tap"));

/**
 * Returns true, and tells the player, if a key that acts wherever the focus is was meant for the last
 * subject.
 */
export function keyCameTooSoon() {
  const tooSoon = window.event?.type === "keydown" && performance.now() < subjectChangedAt + SUSPENSION_MS;
  if (tooSoon) sayMissed();
  return tooSoon;
}

function onPointerDown({ clientX, clientY, target }) {
  // A suspended control takes no pointer events, so it is found by its place.
  // One behind a picker does not count.
  const layer = target.closest("[role=dialog]") ?? document;
  const point = boxAt(clientX, clientY);
  const isThere = (element) => overlap(element.getBoundingClientRect(), point);
  pressMissed = [...layer.querySelectorAll(".suspended")].some(isThere);
  pressBeganAt = performance.now();
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  lastTap = null;
  pressMissed = false;
  if (!event.repeat) pressBeganAt = performance.now();
  // Enter clicks again and again while it is held.
  else if (event.key === "Enter") event.preventDefault();
}

/** @param {MouseEvent} event */
function onClick(event) {
  const began = Math.min(pressBeganAt, performance.now());
  const hitSuspended = event.composedPath().some((it) => it instanceof Element && isSuspendedAt(it, began));
  if (event.detail) lastTap = boxAt(event.clientX, event.clientY);
  if (hitSuspended || pressMissed) {
    event.preventDefault();
    event.stopImmediatePropagation();
    sayMissed();
  }
  pressBeganAt = Infinity;
  pressMissed = false;
}

addEventListener("pointerdown", onPointerDown, { capture: true });
// Safari sends no click for a tap on what takes no pointer events.
addEventListener("pointerup", () => pressMissed && sayMissed(), { capture: true });
addEventListener("keydown", onKeyDown, { capture: true });
addEventListener("click", onClick, { capture: true });
