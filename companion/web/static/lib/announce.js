import { withNamesMarked } from "./dom.js";

const voice = /** @type {HTMLElement} */ (document.getElementById("voice"));

/**
 * Has a screen reader say this. Nothing shows on the screen.
 * @param {string} text
 */
export function announce(text) {
  voice.replaceChildren(withNamesMarked(text));
}
