/** Builds an element. Children that are strings become text, so a player's name is never markup. */
export function h(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = ["svg", "polyline", "polygon", "circle", "text"].includes(name)
    ? document.createElementNS("http://www.w3.org/2000/svg", name)
    : document.createElement(name);
  const { is = {}, ...rest } = attributes;
  classes.push(...Object.keys(is).filter((state) => is[state]));
  if (classes.length) element.setAttribute("class", classes.join(" "));
  for (const [key, value] of Object.entries(rest)) {
    if (key.startsWith("on")) element[key] = value;
    else if (value !== false && value != null) element.setAttribute(key, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

export const button = (label, onclick, attributes = {}) =>
  h("button", { type: "button", onclick, ...attributes }, label);

export const icon = (name, alt = "") => h("img.icon", { src: `/art/${name}.svg`, alt });

export const section = (title, ...children) => h("section.panel", {}, h("h2", {}, title), children);

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** Shows new content in place, so that a view arriving under a finger costs neither the tap nor the focus. */
export function render(parent, ...children) {
  patchChildren(parent, h("div", {}, children));
}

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
  for (const name of old.getAttributeNames()) {
    // Whether a <details> is open is the reader's choice, and a canvas takes the size of what is drawn on it.
    if (!node.hasAttribute(name) && name !== "open" && old.nodeName !== "CANVAS") old.removeAttribute(name);
  }
  for (const { name, value } of node.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  for (const handler of ["onclick", "onchange", "onsubmit", "onpointerdown", "onkeydown"])
    old[handler] = node[handler];
  patchChildren(old, node);
}
