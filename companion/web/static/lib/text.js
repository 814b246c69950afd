import { language } from "./language.js";

const catalogue = await (await fetch(`/text/${language}.json`)).json();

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
