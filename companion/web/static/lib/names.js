// This module knows players' names and games' codes, which a browser that translates must leave as they are.

const known = new Set();
/** @type {RegExp | null} */
let pattern = null;

/** Returns a pattern that matches a name only as a whole word, so that Bo is not found in Board. */
const wholeWord = (name) =>
  name
    .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")
    .replace(/^\w/, "\\b$&")
    .replace(/\w$/, "$&\\b");

/** @param {string[]} names */
export function learnNames(names) {
  if (names.every((name) => known.has(name))) return;
  for (const name of names) known.add(name);
  const longestFirst = [...known].sort((a, b) => b.length - a.length);
  pattern = new RegExp(`(${longestFirst.map(wholeWord).join("|")})`);
}

/**
 * Reads what the server sent, and learns every name and code in it.
 * @param {string} json
 */
export const parseLearningNames = (json) =>
  JSON.parse(json, (key, value) => {
    if (key === "names" || key === "code") learnNames([value].flat().filter(Boolean));
    // The dispute desk's reports give each player's name beside their ruling.
    if (key === "players" && Array.isArray(value)) learnNames(value.flatMap((player) => player.name || []));
    return value;
  });

/**
 * Cuts a text into pieces, of which every second one is a name.
 * @param {string} text
 */
export const splitAtNames = (text) => (pattern ? text.split(pattern) : [text]);
