// This module is Nim's part of the front page.

/** @type {GameFront} */
export const front = {
  icon: "/static/games/nim/icon.svg",
  newGame: () => ({ playerCounts: [2] }),
};
