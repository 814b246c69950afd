// Entering what an edition's own spell did, or a correction. The draft's `editing` is the square being changed.

import { button, h, icon } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { picker } from "../parts/picker.js";
import { cardName, cardPicture, faceName, marksOf, turnsOf } from "./cards.js";
import { mana, spellOf, spellOffer } from "./spells.js";

const STACKS = [[], ["seal"], ["thorn"], ["heart"], ["thorn", "seal"], ["heart", "seal"]];

/** @param {WizardView} view */
export const handDraft = (view, spell) => ({ do: "cast", spell, cards: {}, mana: view.mana.map(() => 0) });

/** @param {WizardView} view */
export const correctionDraft = (view) => ({
  ...handDraft(view, undefined),
  do: "correct",
  spells: view.players.map((player) => player.spells),
});

/**
 * The board's cards as they will lie after the cast.
 * @param {WizardView} view
 */
export const previewCards = (view, draft) =>
  Object.fromEntries(Object.entries({ ...view.cards, ...draft.cards }).filter(([, card]) => card));

/** @param {WizardSession} session */
export function handQuestion(session) {
  const { view, draft } = session;
  if (draft.editing) return squareQuestion(session);
  if (draft.giving !== undefined) return spellQuestion(session);
  const { name, text } = draft.spells ? {} : spellOf(view, draft.spell);
  const send = () =>
    draft.spells
      ? session.move({ seat: session.proposer, do: "correct", spells: draft.spells, ...changes(draft) })
      : session.act({ seat: view.turn, do: "cast", spell: draft.spell, ...changes(draft) });
  return h(
    "div.panel",
    {},
    h("p", {}, draft.spells ? t("by-hand.correct-how") : t("by-hand.how", { spell: name, text })),
    view.names.map((_, seat) => [manaStepper(session, seat), draft.spells && heldSpells(session, seat)]),
    h(
      "div.row",
      {},
      button(t(draft.spells ? "motion.propose" : "by-hand.done"), send, { is: { primary: true } }),
      button(t("page.cancel"), () => session.choose(null)),
    ),
  );
}

function changes({ cards, mana }) {
  const entered = (card) => card && { roads: card.roads, marks: marksOf(card.face), sheets: card.sheets };
  return { cards: Object.fromEntries(Object.entries(cards).map(([at, card]) => [at, entered(card)])), mana };
}

const holding = (draft, seat, held) => ({
  ...draft,
  giving: undefined,
  spells: draft.spells.map((others, n) => (n === seat ? held : others)),
});

/** @param {WizardSession} session */
function heldSpells(session, seat) {
  const { view, draft } = session;
  const held = draft.spells[seat];
  const takeAway = (spell, index) =>
    button(
      t("by-hand.take-spell", { spell: spellOf(view, spell).name }),
      () =>
        session.choose(
          holding(
            draft,
            seat,
            held.filter((_, n) => n !== index),
          ),
        ),
      { is: { minor: true } },
    );
  const give = () => session.choose({ ...draft, giving: seat });
  const label = t("by-hand.give-spell", { player: view.names[seat] });
  return h("div.row", {}, held.map(takeAway), button(label, give, { is: { minor: true } }));
}

/** @param {WizardSession} session */
function spellQuestion(session) {
  const { view, draft } = session;
  const give = (spell) => () =>
    session.choose(holding(draft, draft.giving, [...draft.spells[draft.giving], spell]));
  return picker(
    t("by-hand.give-spell", { player: view.names[draft.giving] }),
    () => session.choose({ ...draft, giving: undefined }),
    h(
      "div.choices.spell",
      {},
      Object.keys(view.spells).map((spell) =>
        button(spellOffer(view, spell), give(spell), { "data-choice": spell }),
      ),
    ),
  );
}

/** @param {WizardSession} session */
function manaStepper(session, seat) {
  const { view, draft } = session;
  const player = view.names[seat];
  const total = view.mana[seat] + draft.mana[seat];
  const step = (by) => () =>
    session.choose({ ...draft, mana: draft.mana.map((gain, n) => gain + (n === seat ? by : 0)) });
  return h(
    "div.stepper",
    {},
    h("b.about", {}, player),
    button("−", step(-1), { "aria-label": t("by-hand.less", { player }), disabled: total === 0 }),
    mana(total),
    button("+", step(1), { "aria-label": t("by-hand.more", { player }) }),
  );
}

/** @param {WizardSession} session */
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
    const faces = [...new Set([...lying, ...(view.choices?.faces ?? [])])];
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
