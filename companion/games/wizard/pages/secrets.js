// This module hides from the neighbours a dealt hand (W21) and the spells of the auction (W22).

import { isPeeking, peekButton } from "/static/bidding/peek.js";
import { t } from "/static/lib/text.js";
import { faceName } from "./cards.js";
import { spellOf } from "./spells.js";

/** @param {WizardView} view */
export const secretsShow = (view) => view.over || isPeeking();

/** @param {WizardView} view */
export const ownSecretSpells = ({ players, seat }) =>
  seat === null ? [] : players[seat].secret_spells.flatMap((spell) => spell ?? []);

/** @param {WizardSession} session */
export const peekAtSecrets = (session) => peekButton(session, () => secretsInWords(session.view));

/**
 * Returns true if the peek button stands beside the hand. During a sale it is at the foot of the screen.
 * @param {WizardView} view
 */
export const peeksBesideHand = (view) =>
  view.seat !== null && !view.over && !view.sale && (view.hands !== null || ownSecretSpells(view).length > 0);

/** @param {WizardView} view */
function secretsInWords(view) {
  const { hands, sale, seat } = view;
  return [
    sale && (sale.spell ? t("sale.is", spellOf(view, sale.spell)) : `${t("sale.face-down")}.`),
    hands && `${t("turn.hand")}: ${hands[Number(seat)].map(faceName).join(", ")}.`,
    ...ownSecretSpells(view).map((spell) => `${t("sale.secretly", spellOf(view, spell))}.`),
  ]
    .filter(Boolean)
    .join(" ");
}
