// Entering what an edition's own spell did. The draft's `editing` is the square being changed.

import { button, h, icon } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { picker } from "../parts/picker.js";
import { cardName, cardPicture, faceName, marksOf, turnsOf } from "./cards.js";
import { mana, spellOf } from "./spells.js";

const STACKS = [[], ["seal"], ["thorn"], ["heart"], ["thorn", "seal"], ["heart", "seal"]];

export const handDraft = (view, spell) => ({ do: "cast", spell, cards: {}, mana: view.mana.map(() => 0) });

/** The board's cards as they will lie after the cast. */
export const previewCards = (view, draft) =>
  Object.fromEntries(Object.entries({ ...view.cards, ...draft.cards }).filter(([, card]) => card));

export function handQuestion(session) {
  const { view, draft } = session;
  if (draft.editing) return squareQuestion(session);
  const { name, text } = spellOf(view, draft.spell);
  return h(
    "div.panel",
    {},
    h("p", {}, t("by-hand.how", { spell: name, text })),
    view.names.map((_, seat) => manaStepper(session, seat)),
    h(
      "div.row",
      {},
      button(t("by-hand.done"), () => session.act(action(view, draft)), { is: { primary: true } }),
      button(t("guide.cancel"), () => session.choose(null)),
    ),
  );
}

function action(view, { spell, cards, mana }) {
  const entered = (card) => card && { roads: card.roads, marks: marksOf(card.face), sheets: card.sheets };
  const changes = Object.entries(cards).map(([square, card]) => [square, entered(card)]);
  return { seat: view.turn, do: "cast", spell, cards: Object.fromEntries(changes), mana };
}

function manaStepper(session, seat) {
  const { view, draft } = session;
  const player = view.names[seat];
  const total = view.mana[seat] + draft.mana[seat];
  const step = (by) => () =>
    session.choose({ ...draft, mana: draft.mana.map((gain, n) => gain + by * (n === seat)) });
  return h(
    "div.stepper",
    {},
    h("b.about", {}, player),
    button("−", step(-1), { "aria-label": t("by-hand.less", { player }), disabled: total === 0 }),
    mana(total),
    button("+", step(1), { "aria-label": t("by-hand.more", { player }) }),
  );
}

function squareQuestion(session) {
  const { view, draft } = session;
  const { at: square, face, roads } = draft.editing;
  const note = (answer) => () => session.choose({ ...draft, editing: { ...draft.editing, ...answer } });
  const settle = (card) => () =>
    session.choose({ ...draft, editing: null, cards: { ...draft.cards, [square]: card } });
  const option = (card, choice, label, onclick) =>
    button(cardPicture(card), onclick, { "data-choice": choice, "aria-label": label });
  const ask = (key, ...choices) =>
    picker(
      t(key, { square }),
      () => session.choose({ ...draft, editing: null }),
      h("div.choices", {}, choices),
    );

  if (!face) {
    const lying = [view.cards[square], ...Object.values(view.cards)].filter(Boolean).map((card) => card.face);
    const faces = [...new Set([...lying, ...view.choices.faces])];
    return ask(
      "guide.face",
      button(icon("spell-remove", t("by-hand.empty")), settle(null), { "data-choice": "none" }),
      faces.map((face) => option({ face }, face, faceName(face), note({ face }))),
    );
  }
  if (!roads) {
    return ask(
      "guide.roads",
      turnsOf(face).map((roads) =>
        option({ face, roads }, roads, cardName({ face, roads }), note({ roads })),
      ),
    );
  }
  const cards = STACKS.map((sheets) => ({ face, roads, sheets }));
  return ask(
    "by-hand.sheets",
    cards.map((card) => option(card, card.sheets.join("-") || "bare", cardName(card), settle(card))),
  );
}
