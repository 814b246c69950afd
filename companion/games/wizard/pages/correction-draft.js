// This module models a correction as it is entered. The draft holds only the edits, so play can go on under
// it.

import { enteredCards, handDraft, previewCards } from "./by-hand.js";
import { marksOf } from "./cards.js";
import { isTakeUp } from "./notice-kinds.js";

const CHEST_MANA = 7;
const PRICES_PAID = { bought: 1, "not-bought": -1 };

/** @param {WizardView} view */
export const correctionDraft = (view) => ({
  ...handDraft(view, undefined),
  do: "correct",
  lasting: true,
  spellChanges: [],
  retrieved: [],
  facts: {},
  shared: 0, // how much of what the edited cards are worth has been given out
  leader: null, // of the round, once that has been edited
  turn: null, // likewise
});

/**
 * Returns a draft that has a notice's squares as the sensors see them.
 * @type {(view: WizardView, notice: Notice) => object}
 */
export function draftFromTable(view, notice) {
  const { board = {} } = notice;
  const draft = { ...correctionDraft(view), cards: board, fromTable: true, takesUp: isTakeUp(notice) };
  // The stars of several cards are seldom one player's, and may have been spent.
  return Object.keys(board).length > 1 ? { ...draft, shared: unsharedMana(view, draft) } : draft;
}

/**
 * Returns the first round, from this one on, that a seat leads (W8).
 * @type {(view: WizardView, seat: number) => number}
 */
export const roundLedBy = ({ round, leader, names }, seat) =>
  round + ((seat - leader + names.length) % names.length);

/**
 * Returns the view as the draft's round and turn leave it, as `_move_play` in rules/corrections.py does.
 * @type {(view: WizardView, draft: any) => WizardView}
 */
export function moved(view, draft) {
  const [leader, turn] = [draft.leader ?? view.leader, draft.turn ?? view.turn];
  const round = roundLedBy(view, leader);
  if (round === view.round && turn === view.turn) return view;
  const isLater = round > view.round;
  const players = view.players.map((it) => (isLater ? { ...it, declared: false, laid: 0 } : it));
  const begun = { seat: turn, placed: players[turn].laid, placements_allowed: 1, bought: false, cast: false };
  return { ...view, round, leader, turn, players, this_turn: begun, banned: view.banned && !isLater };
}

/**
 * Returns a seat's gain of mana: what was entered, and the prices of spells that were or were not bought.
 * @param {WizardView} view
 */
export function gainOf(view, draft, seat) {
  const prices = draft.spellChanges
    .filter((it) => it.seat === seat)
    .map(({ spell, was }) => (PRICES_PAID[was] ?? 0) * view.spells[spell].price);
  return prices.reduce((gain, price) => gain - price, draft.mana[seat]);
}

/**
 * Returns a seat's gain of mana, raised if need be so that the seat is not left below 0.
 * @param {WizardView} view
 */
export const possibleGain = (view, draft, seat) => Math.max(gainOf(view, draft, seat), 0 - view.mana[seat]);

/**
 * Returns the mana that the edits add in stars and opened chests, and that nobody has been given yet.
 * @param {WizardView} view
 */
export function unsharedMana(view, draft) {
  const worth = (cards) =>
    Object.values(cards)
      .map(
        ({ face, opened }) =>
          marksOf(face).filter((mark) => mark === "star").length + (opened ? CHEST_MANA : 0),
      )
      .reduce((sum, mana) => sum + mana, 0);
  return worth(previewCards(view, draft)) - worth(view.cards) - draft.shared;
}

/** Returns `items` less one copy of each of `taken`. */
const less = (items, taken) =>
  taken.reduce((left, item) => left.filter((_, index) => index !== left.indexOf(item)), items);

/**
 * Returns the spells that a seat will hold openly.
 * @param {WizardView} view
 */
export function heldSpells(view, draft, seat) {
  const changed = (...ways) =>
    draft.spellChanges.filter((it) => it.seat === seat && ways.includes(it.was)).map((it) => it.spell);
  return less(
    [...view.players[seat].spells, ...changed("bought", "not-cast")],
    changed("not-bought", "cast"),
  );
}

/**
 * Returns the dealt cards that will have gone from the board to the discards.
 * @param {WizardView} view
 */
export function discards(view, draft) {
  if (!view.discards) return [];
  const faces = (cards) => Object.values(cards).map((card) => card.face);
  const lifted = less(faces(view.cards), faces(previewCards(view, draft)));
  return less([...view.discards, ...lifted], faces(draft.retrieved));
}

/**
 * A Fact is something besides cards, mana and spells that a wrong entry can leave untrue.
 * @typedef {object} Fact
 * @property {string} name its key in a correction
 * @property {"players" | "turn" | "game"} of
 * @property {number} seat whom it is about
 * @property {string} key in the draft. It names the round or turn, so an edit ends with the one that it spoke of.
 * @property {any} now as the game has it
 * @property {any} unedited as the rest of the draft leaves it
 * @property {any} value as the correction has it
 */

/** @type {(view: WizardView, draft: any) => Fact[]} */
export function facts(present, draft) {
  const view = moved(present, draft);
  const { round, turn, this_turn: done } = view;
  const fact = (of, seat, name, during, now, unedited = now) => {
    const key = [name, ...during].join();
    return { of, seat, name, key, now, unedited, value: draft.facts[key] ?? unedited };
  };
  const told = (spell, was, seat) =>
    draft.spellChanges.some((it) => it.spell === spell && it.was === was && (seat ?? it.seat) === it.seat);
  const ofPlayer = ({ boosted, declared, laid }, seat) => {
    const stillBoosted = told("boost", "cast", seat) || (boosted && !told("boost", "not-cast", seat));
    return [
      fact("players", seat, "boosted", [seat], boosted, stillBoosted),
      fact("players", seat, "declared", [seat, round], declared),
      fact("players", seat, "laid", [seat, round], laid, draft.takesUp && seat === turn ? 0 : laid),
    ];
  };
  return [
    ...view.players.flatMap(ofPlayer),
    fact("turn", done.seat, "bought", [round, turn], done.bought),
    fact("turn", done.seat, "cast", [round, turn], done.cast),
    fact("turn", done.seat, "doubled", [round, turn], done.placements_allowed > 1),
    fact("game", done.seat, "banned", [round], view.banned, view.banned && !told("ban", "not-cast")),
  ];
}

/** @type {(draft: any, fact: Fact, value: unknown) => object} */
export function withFact(draft, { key, unedited }, value) {
  const { [key]: _, ...others } = draft.facts;
  return { facts: value === unedited ? others : { ...others, [key]: value } };
}

/**
 * Returns the correction as a line of the record, less its seat.
 * @param {WizardView} view
 */
export function proposal(view, draft) {
  const edited = (of) => facts(view, draft).filter((it) => it.of === of && it.value !== it.now);
  const values = (of) => Object.fromEntries(edited(of).map(({ name, value }) => [name, value]));
  const after = moved(view, draft);
  const optional = {
    spell_changes: draft.spellChanges,
    retrieved: draft.retrieved,
    players: edited("players").map(({ seat, name, value }) => ({ seat, [name]: value })),
    turn: { ...(after !== view && { seat: after.turn }), ...values("turn") },
  };
  return {
    do: "correct",
    cards: enteredCards(draft),
    mana: view.names.map((_, seat) => possibleGain(view, draft, seat)),
    ...Object.fromEntries(Object.entries(optional).filter(([, value]) => Object.keys(value).length)),
    ...(after.round !== view.round && { round: after.round }),
    ...values("game"),
  };
}
