// This module sorts the sensors' notices by how much attention they call for.

const MOST_SLIPS = 4;
const REFUSALS = ["notice.refused", "notice.press-refused", "notice.press-again"];

/** @param {Notice} notice */
export const isRefusal = ({ key }) => REFUSALS.includes(key);

/**
 * Returns true for a notice that stops nothing, and that nobody has to answer.
 * @param {Notice} notice
 */
export const isQuiet = ({ key }) => key === "notice.check";

/**
 * Returns true for a question that play is waiting on. One square's "It lies as the screen shows" is none.
 * @param {Notice} notice
 */
export const isQuestion = (notice) =>
  Boolean(notice.choices) && !isQuiet(notice) && (!notice.square || notice.key === "notice.which-turn");

/**
 * Returns true if so many squares differ that the table holds a game under way, and not a few slips.
 * @param {Notice} notice
 */
export const isTakeUp = ({ board = {} }) => Object.keys(board).length > MOST_SLIPS;
