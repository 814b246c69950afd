// This module says why a choice is greyed out. The server decides, so one that the table may allow can be
// sent.

import { h } from "/static/lib/dom.js";
import { t } from "/static/lib/text.js";
import { faceName } from "./cards.js";

/** @typedef {{ why: string, allowable?: boolean }} Objection */

/** @type {(rule: string, key: string, params?: object) => string} */
export const citingRule = (rule, key, params) => t("page.refused", { why: t(key, params), rule });

/**
 * Says why nobody can play a card or make a correction now, if that is so.
 * @param {WizardView} view
 */
export function whyPlayHasStopped({ over, sale, names }) {
  if (over) return citingRule("W13", "rules.over");
  return sale && citingRule("W22", "sale.open", { players: sale.awaited.map((seat) => names[seat]) });
}

/**
 * Says why this screen cannot play now, if it cannot.
 * @param {WizardSession} session
 */
export function whyNotToPlay({ view, playingSeats, draft }) {
  const stopped = whyPlayHasStopped(view);
  if (stopped) return stopped;
  const player = view.names[view.turn];
  if (!playingSeats.includes(view.turn))
    return citingRule("W2", view.seat === null ? "turn.not-here" : "wizard.not-your-turn", { player });
  return draft && (draft.cards || !["place", "buy", "cast"].includes(draft.do))
    ? t("turn.finish-first")
    : null;
}

/** @param {WizardView} view */
export const whyNotToPlace = ({ choices, names, turn }) =>
  choices?.place ? null : citingRule("W2", "wizard.placed-already", { player: names[turn] });

/** @param {WizardView} view */
export function whyNotToCast({ banned, this_turn: turn }) {
  if (turn.cast) return citingRule("W2", "wizard.cast-already");
  return banned ? citingRule("W18", "wizard.banned") : null;
}

/** @param {WizardView} view */
export const whyNotThisCard = (view, face) =>
  view.choices?.faces.includes(face)
    ? null
    : citingRule("W20", "wizard.card-used-up", { card: faceName(face) });

/** @type {(view: WizardView, square: string) => Objection | null} */
export function objectionToSpace(view, square) {
  if (view.cards[square]) return { why: citingRule("W5", "wizard.space-taken", { square }) };
  if (view.choices?.openings[square]) return null;
  const player = view.names[view.turn];
  return {
    why: whyNotToPlace(view) ?? citingRule("W5", "wizard.out-of-reach", { square, player }),
    allowable: true,
  };
}

/**
 * Returns what stands against a square as the next one that a half-entered spell is aimed at.
 * @type {(cards: WizardView["cards"], cast: any, square: string) => Objection | null}
 */
export function objectionToTarget(cards, { spell, at, sheet = spell }, square) {
  const card = cards[square];
  const firm = (rule, key) => ({ why: citingRule(rule, key, { square }) });
  if (spell === "move" && at) return card && square !== at ? firm("W19", "wizard.space-taken") : null;
  if (!card) return firm("W19", "wizard.no-card");
  if (square === at) return firm("W19", "wizard.same-card");
  if (spell === "shift" && !at) return card.sheets.length ? null : firm("W19", "guide.no-sheets");
  if (!card.sheets.length) return null;
  if (["move", "swap", "remove"].includes(spell))
    return { ...firm("W15", "wizard.card-pinned"), allowable: true };
  if (sheet === "seal" && !card.sheets.includes("seal")) return null;
  return { why: citingRule("W16", "wizard.bad-stack", { square, sheet: t(`sheet.${sheet}`) }) };
}

/** Shows the rule that a half-entered action already breaks, if it does. */
export const against = (draft) =>
  draft.against &&
  h("p.banner.warning.against", { role: "alert" }, t("guide.against", { why: draft.against }));
