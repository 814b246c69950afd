import { language } from "./language.js";

const load = async (query) => (await fetch(`/text/${language}.json${query}`)).json();

// A guest's pages start with only what joining and bidding need.
let whole = !document.body.matches(".page-join, .page-screen");
let catalogue = await load(whole ? "" : "?first");

export async function loadAllText() {
  if (!whole) [catalogue, whole] = [await load(""), true];
}

/**
 * The text under a key, with its gaps filled.
 * @type {(key: string, params?: object) => string}
 */
export function t(key, params = {}) {
  return catalogue[key].replace(/\{(\w+)\}/g, (_, name) => words(params[name]));
}

/**
 * Puts a message from the server, a list or a plain value into words.
 * @returns {string}
 */
export function words(value) {
  if (Array.isArray(value)) return value.map(words).join(t("list.separator"));
  return value?.key ? t(value.key, value.params) : String(value);
}
