// This module draws the panel in which a correction is entered. The draft's `asking` is the spell change
// being made.

import { button, h } from "/static/lib/dom.js";
import { t } from "/static/lib/text.js";
import { picker } from "/static/parts/picker.js";
import { added, manaStepper, revise, squareQuestion } from "./by-hand.js";
import { cardPicture, faceName } from "./cards.js";
import {
  correctionDraft,
  discards,
  draftFromTable,
  facts,
  gainOf,
  heldSpells,
  moved,
  possibleGain,
  proposal,
  roundLedBy,
  unsharedMana,
  withFact,
} from "./correction-draft.js";
import { spellOf, spellOffer } from "./spells.js";

/**
 * This keeps a half-entered correction while a bid or a sensor's question takes its place.
 * @type {WeakMap<WizardSession, object>}
 */
const unfinished = new WeakMap();

const minor = (label, onclick, attributes = {}) =>
  button(label, onclick, { ...attributes, "data-harmless": "", is: { minor: true } });

/** @type {(session: WizardSession, unavailable: unknown) => Element} */
export const correctButton = (session, unavailable) =>
  minor(
    t(unfinished.has(session) && !session.draft?.lasting ? "correct.resume" : "motion.ask-to-correct"),
    () => session.choose(unfinished.get(session) ?? correctionDraft(session.view)),
    { unavailable },
  );

/** @type {(session: WizardSession, notice: Notice) => Element} */
export const fromTableButton = (session, notice) =>
  button(t("correct.from-table"), () => session.choose(draftFromTable(session.view, notice)), {
    "data-harmless": "",
  });

/** @param {WizardSession} session */
export function correctionQuestion(session) {
  const { view, draft } = session;
  unfinished.set(session, draft);
  if (draft.editing) return squareQuestion(session);
  if (draft.asking) return spellQuestion(session);
  const close = () => {
    unfinished.delete(session);
    session.choose(null);
  };
  const propose = async () => {
    await session.move({ seat: session.proposer, ...proposal(view, draft) });
    if (!session.draft) close();
  };
  return h(
    "div.panel.correction",
    {},
    h(
      "p",
      {},
      t(
        draft.takesUp ? "correct.how-to-take-up" : draft.fromTable ? "correct.how-from-table" : "correct.how",
      ),
    ),
    h("div.turn-order", {}, view.mode === "printed" && turnOrder(session)),
    h("div", {}, manaOffer(session)),
    view.names.map((_, seat) => [playerMana(session, seat), playerSpells(session, seat)]),
    h(
      "div.stack",
      {},
      discards(view, draft).map((face) => discard(session, face)),
    ),
    h("div.stack", {}, undoables(session)),
    moreFacts(session),
    h(
      "div.row",
      {},
      button(t("motion.propose"), propose, { is: { primary: true } }),
      button(t("page.cancel"), close),
    ),
  );
}

/** @param {WizardSession} session */
function turnOrder(session) {
  const { view, draft } = session;
  const after = moved(view, draft);
  const field = (key, label) => {
    const options = view.names.map((player, value) =>
      h("option", { value, selected: value === after[key] }, label(player, value)),
    );
    const onchange = ({ target }) => revise(session, { [key]: Number(target.value) });
    const attributes = { name: key, onchange, "data-held": "", "data-harmless": "" };
    return h("label.field", {}, t(`correct.${key}`), h("select", attributes, options));
  };
  return [
    field("turn", (player) => player),
    field("leader", (player, seat) => t("correct.leads", { player, round: roundLedBy(view, seat) })),
  ];
}

/**
 * Returns the draft's mana after a step from the total that is shown.
 * @param {WizardSession} session
 */
const stepped = ({ view, draft }, seat, by) =>
  added(draft.mana, seat, by + possibleGain(view, draft, seat) - gainOf(view, draft, seat));

/** @param {WizardSession} session */
const playerMana = (session, seat) =>
  manaStepper(session.view, seat, possibleGain(session.view, session.draft, seat), (by) =>
    revise(session, { mana: stepped(session, seat, by) }),
  );

/** @param {WizardSession} session */
function manaOffer(session) {
  const { view, draft } = session;
  const mana = unsharedMana(view, draft);
  if (!mana) return null;
  const way = mana > 0 ? "more" : "less";
  const share = (player, seat) =>
    minor(t(`correct.share-${way}`, { player, mana: Math.abs(mana) }), () =>
      revise(session, { mana: stepped(session, seat, mana), shared: draft.shared + mana }),
    );
  return h(
    "div.banner.notice",
    { role: "status" },
    h("p", {}, t(`correct.worth-${way}`, { mana: Math.abs(mana) })),
    h("div.row", {}, view.names.map(share)),
  );
}

/** @param {WizardSession} session */
function playerSpells(session, seat) {
  const { view, draft } = session;
  const takeAway = (spell) =>
    minor(
      t("correct.take-spell", { spell: spellOf(view, spell).name }),
      () => revise(session, { asking: { seat, spell, ways: ["not-bought", "cast"] } }),
      { "data-held-spell": `${seat} ${spell}` },
    );
  const give = () => revise(session, { asking: { seat, ways: ["bought", "not-cast"] } });
  return h(
    "div.row",
    {},
    heldSpells(view, draft, seat).map(takeAway),
    minor(t("correct.give-spell", { player: view.names[seat] }), give),
  );
}

/** @param {WizardSession} session */
function spellQuestion(session) {
  const { view, draft } = session;
  const { seat, spell, ways } = draft.asking;
  const player = view.names[seat];
  const ask = (title, choices) =>
    picker(title, () => revise(session, { asking: null }), h("div.choices.spell", {}, choices));
  if (!spell) {
    const choice = (spell) =>
      button(spellOffer(view, spell), () => revise(session, { asking: { seat, spell, ways } }), {
        "data-choice": spell,
      });
    return ask(t("correct.give-spell", { player }), Object.keys(view.spells).map(choice));
  }
  const { name, price } = spellOf(view, spell);
  const way = (was) =>
    button(
      t(`correct.${was}`, { price }),
      () => revise(session, { asking: null, spellChanges: [...draft.spellChanges, { seat, spell, was }] }),
      { "data-choice": was },
    );
  return ask(t("correct.what-happened", { player, spell: name }), ways.map(way));
}

/** @param {WizardSession} session */
function discard(session, face) {
  const { view, draft } = session;
  const toHand = (player, seat) =>
    minor(t("correct.to-hand", { player }), () =>
      revise(session, { retrieved: [...draft.retrieved, { seat, face }] }),
    );
  return h(
    "div.notice",
    { "data-discard": face },
    h("span.sample", {}, cardPicture({ face })),
    h("p", {}, t("correct.discarded", { card: faceName(face) })),
    h("div.row", {}, view.names.map(toHand)),
  );
}

/**
 * Lists the edits that show nowhere else, each with a way to drop it.
 * @param {WizardSession} session
 */
function undoables(session) {
  const { view, draft } = session;
  const lines = (list, inWords) =>
    draft[list].map((edit) =>
      h(
        "div.banner.spread",
        {},
        inWords(edit, view.names[edit.seat]),
        minor(t("correct.undo"), () => revise(session, { [list]: draft[list].filter((it) => it !== edit) })),
      ),
    );
  return [
    lines("spellChanges", ({ spell, was }, player) =>
      t(`log.spell.${was}`, { player, spell: spellOf(view, spell).name }),
    ),
    lines("retrieved", ({ face }, player) => t("log.retrieved", { player, card: faceName(face) })),
  ];
}

/** @param {WizardSession} session */
function moreFacts(session) {
  const { view, draft } = session;
  const all = facts(view, draft);
  const control = (fact) => {
    const gaps = { player: view.names[fact.seat] };
    const label = t(`correct.fact.${fact.name}`, gaps);
    const set = (value) => () => revise(session, withFact(draft, fact, value));
    if (fact.name !== "laid") {
      const box = { type: "checkbox", checked: fact.value, "data-held": "", onchange: set(!fact.value) };
      return h("label.option", {}, h("input", box), label);
    }
    return h(
      "div.stepper",
      {},
      h("span.about", {}, label),
      minor("−", set(fact.value - 1), {
        "aria-label": t("correct.fewer-laid", gaps),
        unavailable: fact.value === 0 && t("by-hand.none-left"),
      }),
      h("b", {}, fact.value),
      minor("+", set(fact.value + 1), { "aria-label": t("correct.more-laid", gaps) }),
    );
  };
  return h(
    "details.rules",
    { open: all.some((fact) => fact.value !== fact.now) },
    h("summary", {}, t("correct.more")),
    h("div.stack", {}, all.map(control)),
  );
}
