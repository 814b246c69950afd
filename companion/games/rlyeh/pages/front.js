// This module is the auction game's part of the front page.

import { chosenSettings, settingFields } from "/static/parts/settings.js";

// These are the fields of `House` in rules/header.py, each with its default first.
const HOUSE_RULES = { reveal: ["winner", "all"] };
const SETTINGS = { mode: ["dealt", "printed"], ...HOUSE_RULES };

/** @type {GameFront} */
export const front = {
  icon: "/art/tier-deep.svg",
  newGame: () => ({
    playerCounts: [3, 4, 5],
    fields: () => settingFields("rlyeh", SETTINGS),
    header: (chosen) => chosenSettings("rlyeh", SETTINGS, chosen),
  }),
};
