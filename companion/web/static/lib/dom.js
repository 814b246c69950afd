// This module builds elements, and patches a page to match them.

import { splitAtNames } from "./names.js";

const TEXT_ONLY = ["option", "textarea", "title", "style", "text"];

/** @type {WeakMap<Element, Record<string, unknown>>} This holds the handlers that `h` gave each element. */
const handlersOf = new WeakMap();

export const main = /** @type {HTMLElement} */ (document.querySelector("main"));

/**
 * Builds an element. Children that are strings become text, so a player's name is never markup.
 * @param {string} tag its name, and any classes, as in "div.row"
 * @param {Record<string, any>} attributes where `is` gives classes that may be off, and `unavailable`
 *   gives the reason, if there is one, why it cannot be used. A tap then shows that reason.
 * @returns {HTMLElement}
 */
export function h(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = ["svg", "polyline", "polygon", "circle", "text"].includes(name)
    ? document.createElementNS("http://www.w3.org/2000/svg", name)
    : document.createElement(name);
  const { is = {}, unavailable, ...rest } = attributes;
  if (unavailable) Object.assign(rest, { "aria-disabled": "true", "data-why": unavailable });
  classes.push(...Object.keys(is).filter((state) => is[state]));
  if (classes.length) element.setAttribute("class", classes.join(" "));
  const handlers = {};
  for (const [key, value] of Object.entries(rest)) {
    if (key.startsWith("on")) handlers[key] = value;
    else if (value !== false && value != null) element.setAttribute(key, value === true ? "" : value);
  }
  setHandlers(element, handlers);
  const content = present(children);
  if (!TEXT_ONLY.includes(name)) element.append(...content.map(withNamesMarked));
  else {
    element.append(...content);
    if (content.some(holdsName)) element.setAttribute("translate", "no");
  }
  return /** @type {HTMLElement} */ (element);
}

/** Replaces all the event handlers that an element was given with these. */
function setHandlers(element, handlers) {
  for (const key of Object.keys(handlersOf.get(element) ?? {})) element[key] = null;
  Object.assign(element, handlers);
  handlersOf.set(element, handlers);
}

const holdsName = (child) => typeof child === "string" && splitAtNames(child).length > 1;

/** Marks the names in a text as not to be translated. It stays one element, so that no grid splits it up. */
export function withNamesMarked(child) {
  if (!holdsName(child)) return child;
  const marked = (name) => Object.assign(h("bdi", { translate: "no" }), { textContent: name });
  const pieces = present(splitAtNames(child).map((piece, index) => (index % 2 ? marked(piece) : piece)));
  if (pieces.length === 1) return pieces[0];
  const sentence = h("bdi");
  sentence.append(...pieces);
  return sentence;
}

export const button = (label, onclick, attributes = {}) =>
  h("button", { type: "button", onclick, ...attributes }, label);

export const iconAt = (src, alt = "") => h("img.icon", { src, alt });

/** Returns an icon from the games' art. */
export const icon = (name, alt = "") => iconAt(`/art/${name}.svg`, alt);

export const section = (title, ...children) => h("section.panel", {}, h("h2", {}, title), children);

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** Shows new content in place, so that a view arriving under a finger costs neither the tap nor the focus. */
export function render(parent, ...children) {
  const focused = document.activeElement;
  const asking = parent.querySelector("[data-takes-focus]");
  patchChildren(parent, h("div", {}, children));
  const question = parent.querySelector("[data-takes-focus]");
  if (question === asking) return;
  // The keyboard goes to a question when it opens, and back to where it came from when it closes.
  if (!asking) askedFrom = focused;
  (question ?? askedFrom)?.focus({ preventScroll: true });
}

let askedFrom;

// An element whose data-key has changed is another thing, and starts afresh.
function patchChildren(parent, wanted) {
  const fresh = [...wanted.childNodes];
  fresh.forEach((node, index) => {
    const old = parent.childNodes[index];
    if (!old) parent.append(node);
    else if (old.nodeName !== node.nodeName || old.dataset?.key !== node.dataset?.key) old.replaceWith(node);
    else if (node.nodeType !== Node.TEXT_NODE) patch(old, node);
    else if (old.data !== node.data) old.data = node.data;
  });
  while (parent.childNodes.length > fresh.length) parent.lastChild.remove();
}

function patch(old, node) {
  // A field that has been used no longer heeds its attributes. With data-held, the page decides its value.
  if (old.getAttribute("value") !== node.getAttribute("value") && old.nodeName === "INPUT")
    old.value = node.value;
  for (const name of old.getAttributeNames()) {
    // Whether a <details> is open is the reader's choice, and a canvas takes the size of what is drawn on it.
    if (!node.hasAttribute(name) && name !== "open" && old.nodeName !== "CANVAS") old.removeAttribute(name);
  }
  for (const { name, value } of node.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  setHandlers(old, handlersOf.get(node) ?? {});
  const chosen = node.value;
  patchChildren(old, node);
  if (node.hasAttribute("data-held"))
    Object.assign(old, old.nodeName === "SELECT" ? { value: chosen } : { checked: node.checked });
}
