// This module says how a session treats each kind of change that it sends. A game adds its own kinds.

/**
 * Returns true once the sender is no longer awaited, or is awaited for something else.
 * @type {EffectCheck<any>}
 */
export const wasAnswered = ({ seat }, before, now, pages) =>
  pages.awaited(before).includes(seat) &&
  (!pages.awaited(now).includes(seat) || pages.moment(now) !== pages.moment(before));

/** @type {Record<string, ActionTraits>} These are by `do`, or by route for a change that has none. */
const COMMON_ACTIONS = {
  vote: {
    keepsDraft: true,
    tookEffect: ({ seat, choice }, _, { over, votes }) =>
      over || (choice === "play-on" ? !votes.some(Boolean) : votes[seat] === choice),
  },
  consent: {
    keepsDraft: true,
    tookEffect: ({ seat, agree }, _, { motion }) =>
      !motion || (Boolean(agree) && motion.agreed.includes(seat)),
  },
  "take-back": { repeatable: true },
  "moves/answers": { keepsDraft: true },
  bots: { keepsDraft: true },
  keeping: { keepsDraft: true },
};

/** @type {(pages: GamePages<any>, kind: string) => ActionTraits<any>} */
export const traitsOf = (pages, kind) => pages.actions?.[kind] ?? COMMON_ACTIONS[kind] ?? {};
