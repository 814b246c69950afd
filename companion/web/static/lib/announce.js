import { withNamesMarked } from "./dom.js";

/** Time enough for a screen reader to take a text up. It then reads it to the end. */
const SECRET_MS = 2000;
const voice = /** @type {HTMLElement} */ (document.getElementById("voice"));
let timer;

/**
 * Has a screen reader say this. Nothing shows on the screen.
 * @param {string} text
 */
export function announce(text) {
  clearTimeout(timer);
  voice.replaceChildren(withNamesMarked(text));
}

/**
 * As `announce`, but the text does not stay in the page.
 * @param {string} text
 */
export function announceSecret(text) {
  announce(text);
  timer = setTimeout(() => announce(""), SECRET_MS);
}
