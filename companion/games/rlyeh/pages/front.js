// This module is the auction game's part of the front page.

import { chosenSettings, settingFields } from "/static/parts/settings.js";

const SETTINGS = { mode: ["dealt", "printed"], reveal: ["winner", "all"] };

/** @type {GameFront} */
export const front = {
  icon: "/art/tier-deep.svg",
  newGame: () => ({
    playerCounts: [3, 4, 5],
    fields: () => settingFields("rlyeh", SETTINGS),
    header: (chosen) => chosenSettings("rlyeh", SETTINGS, chosen),
  }),
};
