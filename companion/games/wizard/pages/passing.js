// This module works out when a turn passes by itself, as it does where sensors follow the cards.

/** @param {WizardView} view */
export const isLastOfRound = ({ turn, leader, names }) => (turn + 1) % names.length === leader;

/**
 * Returns true if this turn needs no press once its card is laid.
 * A card never ends a round that has a declaration to judge, or that a spell auction follows.
 * @param {WizardView} view
 */
export const passesByItself = (view) =>
  view.sensors &&
  !(isLastOfRound(view) && (view.spell_auction || view.players.some((player) => player.declared)));

/** @param {WizardView} view */
export const hasLaid = ({ this_turn: turn }) => turn.placed >= turn.placements_allowed;

/**
 * Returns true if the next player may lay a card now, though the turn has not been ended.
 * @param {WizardView} view
 */
export const nextMayBegin = (view) => !view.over && !view.sale && passesByItself(view) && hasLaid(view);
