// This module says how a session treats each of the wizard game's actions.

import { wasAnswered } from "/static/game/actions.js";

/** @type {EffectCheck<WizardView>} */
const turnWentOn = (_, before, now) => JSON.stringify(now.this_turn) !== JSON.stringify(before.this_turn);

/** @type {EffectCheck<WizardView>} */
const turnEnded = (sent, before, now, pages) =>
  wasAnswered(sent, before, now, pages) || (now.last_call && !before.last_call);

/** @type {Record<string, ActionTraits<WizardView>>} */
export const ACTIONS = {
  place: { tookEffect: turnWentOn, waivable: true },
  buy: { tookEffect: turnWentOn, waivable: true },
  cast: { tookEffect: turnWentOn, waivable: true },
  redraw: { tookEffect: turnEnded, waivable: true },
  end: { tookEffect: turnEnded, repeatable: true },
  declare: {
    tookEffect: ({ seat }, _, now) => now.players[seat].declared,
    waivable: true,
    keepsDraft: true,
    anyTime: true,
  },
  begin: { tookEffect: ({ seat }, _, now) => now.turn === seat },
  bid: { tookEffect: wasAnswered },
};
