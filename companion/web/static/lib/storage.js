// This module offers the stores in which a page remembers things, for the whole device or for this tab alone.

/** @typedef {Pick<Storage, "getItem" | "setItem" | "removeItem">} Store */

function isBlocked() {
  try {
    localStorage.setItem("probe", "");
    localStorage.removeItem("probe");
    return false;
  } catch {
    return true;
  }
}

/** This is true if the browser keeps nothing for this site, as when cookies are blocked. */
export const storageIsBlocked = isBlocked();

// The window's name is all that such a browser carries from one page to the next.
const kept = () => new URLSearchParams(window.name);

/** @param {(items: URLSearchParams) => void} change */
function rename(change) {
  const items = kept();
  change(items);
  window.name = String(items);
}

/** @type {Store} */
const windowName = {
  getItem: (key) => kept().get(key),
  setItem: (key, value) => rename((items) => items.set(key, value)),
  removeItem: (key) => rename((items) => items.delete(key)),
};

export const deviceStore = storageIsBlocked ? windowName : localStorage;
export const tabStore = storageIsBlocked ? windowName : sessionStorage;
export const deviceKeys = () => (storageIsBlocked ? [...kept().keys()] : Object.keys(localStorage));
