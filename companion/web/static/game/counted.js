// Tells from a game's views that what was sent has counted, for when the answer to it is lost.

/** @typedef {(sent: Action, before: any, now: any, pages: GamePages<any>) => boolean} Sign */

/** @type {Sign} */
const answered = ({ seat }, before, now, pages) =>
  pages.awaited(before).includes(seat) &&
  (!pages.awaited(now).includes(seat) || pages.moment(now) !== pages.moment(before));

/** @type {Sign} */
const turnWentOn = (_, before, now) => JSON.stringify(now.this_turn) !== JSON.stringify(before.this_turn);

/** @type {Sign} */
const turnEnded = (sent, before, now, pages) =>
  answered(sent, before, now, pages) || (now.last_call && !before.last_call);

/** @type {Record<string, Sign>} */
const SIGNS = {
  bid: answered,
  rebid: answered,
  usurp: answered,
  refuse: answered,
  keep: answered,
  confirm: answered,
  enter: ({ auction, tier, value }, _, { treasures }) => {
    const treasure = treasures[Number(auction) - 1];
    return treasure.tier === tier && treasure.value === value;
  },
  place: turnWentOn,
  buy: turnWentOn,
  cast: turnWentOn,
  end: turnEnded,
  redraw: turnEnded,
  declare: ({ seat }, _, now) => now.players[seat].declared,
  vote: ({ seat, choice }, _, { over, votes }) =>
    over || (choice === "play-on" ? !votes.some(Boolean) : votes[seat] === choice),
  consent: ({ seat, agree }, _, { motion }) => !motion || (agree && motion.agreed.includes(seat)),
};

/** @type {Sign} */
export const counted = (sent, before, now, pages) => SIGNS[sent.do]?.(sent, before, now, pages) ?? false;
