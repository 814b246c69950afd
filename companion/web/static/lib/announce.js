// This module has screen readers say what has happened.

import { withNamesMarked } from "./dom.js";

/** This is time enough for a screen reader to take a text up. It then reads it to the end. */
const SECRET_MS = 2000;
const announcer = /** @type {HTMLElement} */ (document.getElementById("announcer"));
let timer;

/**
 * Has a screen reader say this. Nothing shows on the screen.
 * @param {string} text
 */
export function announce(text) {
  clearTimeout(timer);
  announcer.replaceChildren(withNamesMarked(text));
}

/**
 * Has a screen reader say this, and then takes the text out of the page.
 * @param {string} text
 */
export function announceSecret(text) {
  announce(text);
  timer = setTimeout(() => announce(""), SECRET_MS);
}
