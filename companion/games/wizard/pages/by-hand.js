// This module lets a player enter cards and mana by hand, for an edition's own spell or a correction.
// The draft's `editing` is the square being changed.

import { button, h, icon } from "/static/lib/dom.js";
import { t } from "/static/lib/text.js";
import { picker } from "/static/parts/picker.js";
import { cardName, cardPicture, faceName, marksOf, rotationsOf } from "./cards.js";
import { against, citingRule } from "./refusals.js";
import { mana, spellOf } from "./spells.js";

const STACKS = [[], ["seal"], ["thorn"], ["heart"], ["thorn", "seal"], ["heart", "seal"]];

/** @param {WizardView} view */
export const handDraft = (view, spell) => ({
  do: "cast",
  spell,
  cards: {},
  mana: view.mana.map(() => 0),
  survivesRefusal: true,
});

/** @type {(session: WizardSession, changes: object) => void} */
export const revise = (session, changes) => session.choose({ ...session.draft, ...changes });

/**
 * Returns the board's cards as they will lie afterwards.
 * @param {WizardView} view
 */
export const previewCards = (view, draft) =>
  Object.fromEntries(Object.entries({ ...view.cards, ...draft.cards }).filter(([, card]) => card));

/** Returns the draft's squares, as an action spells them. */
export function enteredCards({ cards }) {
  const entered = ({ face, ...card }) => ({ ...card, marks: marksOf(face) });
  return Object.fromEntries(Object.entries(cards).map(([at, card]) => [at, card && entered(card)]));
}

/** @param {WizardSession} session */
export function handQuestion(session) {
  const { view, draft } = session;
  if (draft.editing) return squareQuestion(session);
  const { name, text } = spellOf(view, draft.spell);
  const send = () =>
    session.act({
      seat: view.turn,
      do: "cast",
      spell: draft.spell,
      cards: enteredCards(draft),
      mana: draft.mana,
    });
  const gain = (seat) => (by) => revise(session, { mana: added(draft.mana, seat, by) });
  return h(
    "div.panel",
    {},
    against(draft),
    h("p", {}, t("by-hand.how", { spell: name, text })),
    view.names.map((_, seat) => manaStepper(view, seat, draft.mana[seat], gain(seat))),
    h(
      "div.row",
      {},
      button(t("by-hand.done"), send, { is: { primary: true } }),
      button(t("page.cancel"), () => session.choose(null)),
    ),
  );
}

/** @type {(gains: number[], seat: number, by: number) => number[]} */
export const added = (gains, seat, by) => gains.map((gain, n) => gain + (n === seat ? by : 0));

/** @type {(view: WizardView, seat: number, gain: number, onStep: (by: number) => void) => Element} */
export function manaStepper(view, seat, gain, onStep) {
  const player = view.names[seat];
  const total = view.mana[seat] + gain;
  return h(
    "div.stepper",
    {},
    h("b.about", {}, player),
    gain !== 0 && h("small", {}, `${view.mana[seat]} →`),
    button("−", () => onStep(-1), {
      "aria-label": t("by-hand.less", { player }),
      unavailable: total <= 0 && t("by-hand.none-left"),
    }),
    mana(total),
    button("+", () => onStep(1), { "aria-label": t("by-hand.more", { player }) }),
  );
}

/** @param {WizardSession} session */
export function squareQuestion(session) {
  const { view, draft } = session;
  const { at: square, face, roads, sheets } = draft.editing;
  const note = (answer) => () => revise(session, { editing: { ...draft.editing, ...answer } });
  const settle = (card) => () => {
    const { [square]: _, ...others } = draft.cards;
    revise(session, {
      editing: null,
      cards: same(card, view.cards[square]) ? others : { ...others, [square]: card },
    });
  };
  const option = (card, choice, label, onclick, unavailable) =>
    button(cardPicture(card), onclick, {
      "data-choice": choice,
      "aria-label": label,
      "data-harmless": "",
      unavailable,
    });
  const ask = (key, ...choices) =>
    picker(t(key, { square }), () => revise(session, { editing: null }), h("div.choices", {}, choices));

  if (!face) {
    const atHand = facesAtHand(view, draft);
    const whyNot = (face) =>
      !atHand.includes(face) && citingRule("W21", "wizard.card-not-in-hand", { card: faceName(face) });
    return ask(
      "guide.face",
      button(icon("spell-remove", t("by-hand.empty")), settle(null), { "data-choice": "none" }),
      [...new Set([...atHand, ...view.faces])].map((face) =>
        option({ face }, face, faceName(face), note({ face }), whyNot(face)),
      ),
    );
  }
  if (!roads) {
    return ask(
      "guide.roads",
      rotationsOf(face).map((roads) =>
        option({ face, roads }, roads, cardName({ face, roads }), note({ roads })),
      ),
    );
  }
  if (!sheets) {
    const choose = (card) => {
      if (draft.do !== "correct" || !marksOf(face).includes("mimic")) return settle(card);
      return card.sheets.includes("seal") ? settle({ ...card, opened: true }) : note(card);
    };
    const cards = STACKS.map((sheets) => ({ face, roads, sheets }));
    return ask(
      "by-hand.sheets",
      cards.map((card) => option(card, card.sheets.join("-") || "bare", cardName(card), choose(card))),
    );
  }
  const answer = (key, opened) =>
    button(t(`by-hand.${key}`), settle({ face, roads, sheets, opened }), { "data-choice": key });
  return ask("by-hand.chest", answer("unpaid", false), answer("paid", true));
}

const serialised = (card) => card && [card.face, card.roads, card.sheets, Boolean(card.opened)].join();
const same = (card, other) => serialised(card ?? null) === serialised(other ?? null);

/**
 * Returns the cards that can be put on the square being edited, with the one that lies there first.
 * @param {WizardView} view
 */
function facesAtHand(view, { editing, retrieved = [] }) {
  const lying = Object.values(view.cards).map((card) => card.face);
  const first = view.cards[editing.at]?.face ?? [];
  if (!view.hands || view.seat === null) return [first, view.faces, lying].flat();
  const own = retrieved.filter(({ seat }) => seat === view.seat).map(({ face }) => face);
  return [first, view.hands[view.seat], own, lying].flat();
}
