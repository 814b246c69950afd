// Walks a player through an action, one question at a time. The draft is the action so far.

import { button, h, icon } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { picker, prompt } from "../parts/picker.js";
import { spaces } from "./board.js";
import { cardName, cardPicture, faceName, marksOf, turnsOf } from "./cards.js";
import { spellOf, spellOffer } from "./spells.js";

const SPELL_KEYS = {
  move: ["at", "to", "roads"],
  swap: ["at", "to", "roads", "back"],
  shift: ["at", "sheet", "to"],
  remove: ["at"],
  seal: ["at"],
  thorn: ["at"],
  heart: ["at"],
};

function keysOf(draft) {
  if (draft.do === "place") return ["at", "face", "roads"];
  return draft.do === "buy" ? ["spell"] : (SPELL_KEYS[draft.spell] ?? []);
}

const missingKey = (draft) => keysOf(draft).find((key) => !(key in draft));

/**
 * The face whose turn is being asked for.
 * @param {WizardView} view
 */
const faceFor = (view, draft, key) => draft.face ?? view.cards[key === "back" ? draft.to : draft.at].face;

/** @param {WizardView} view */
function answersFor(view, draft, key) {
  if (key === "face") return view.choices?.faces ?? [];
  if (key === "sheet") return view.cards[draft.at].sheets;
  if (key === "spell") return [...new Set(view.market)];
  return turnsOf(faceFor(view, draft, key));
}

/**
 * The squares that make sense as the next answer, or null if the next answer is not a square.
 * @param {WizardView} view
 */
export function squaresFor(view, draft) {
  const key = draft ? missingKey(draft) : "at";
  if (key !== "at" && key !== "to") return null;
  if (draft?.do !== "cast") return Object.keys(view.choices?.openings ?? {});
  const cards = (test) =>
    Object.keys(view.cards).filter((at) => at !== draft.at && test(view.cards[at].sheets));
  if (draft.spell === "move" && key === "to")
    return [draft.at, ...spaces(view.map).filter((at) => !view.cards[at])];
  if (draft.spell === "shift" && key === "at") return cards((sheets) => sheets.length > 0);
  const sealing = (draft.sheet ?? draft.spell) === "seal";
  return cards((sheets) => (sealing ? !sheets.includes("seal") : sheets.length === 0));
}

/**
 * Takes the draft as far as it goes without a question, and sends it once it is whole.
 * @param {WizardSession} session
 */
export function advance(session, draft) {
  const { view } = session;
  const key = missingKey(draft);
  if (!key) {
    const { face, ...action } = draft;
    return session.act({ seat: view.turn, ...action, ...(face && { marks: marksOf(face) }) });
  }
  const answers = ["roads", "back", "sheet"].includes(key) ? answersFor(view, draft, key) : [];
  return answers.length === 1 ? advance(session, { ...draft, [key]: answers[0] }) : session.choose(draft);
}

/** @param {WizardSession} session */
export function tapSquare(session, square) {
  const { view, draft } = session;
  if (draft?.do !== "cast") {
    // The card may have been picked from the hand, or named by the readers.
    const picked = view.hands && !draft?.at && draft?.face;
    const face = picked || view.notices.find((notice) => notice.square === square)?.face;
    return view.cards[square] || advance(session, { do: "place", at: square, ...(face && { face }) });
  }
  if (squaresFor(view, draft)?.includes(square)) advance(session, { ...draft, [missingKey(draft)]: square });
}

/** @param {WizardSession} session */
export function question(session) {
  const { view, draft } = session;
  const key = missingKey(draft);
  const cancel = () => session.choose(null);
  const squares = squaresFor(view, draft);
  if (squares && draft.do === "place")
    return prompt(t("guide.where", { card: faceName(draft.face) }), cancel);
  if (squares) {
    const step = !squares.length ? "no-target" : key === "to" ? `to-${draft.spell}` : "at";
    return prompt(t(`guide.${step}`, { spell: spellOf(view, draft.spell).name }), cancel);
  }
  const square = key === "roads" ? (draft.to ?? draft.at) : draft.at;
  const choices = answersFor(view, draft, key).map((answer) =>
    choice(view, draft, key, answer, () => advance(session, { ...draft, [key]: answer })),
  );
  const title = t(`guide.${key}`, { square, mana: view.mana[view.turn] });
  return picker(title, cancel, h(`div.choices.${key}`, {}, choices));
}

/** @param {WizardView} view */
function choice(view, draft, key, answer, onclick) {
  const attributes = { "data-choice": answer };
  if (key === "spell") {
    return button(spellOffer(view, answer), onclick, {
      ...attributes,
      disabled: !view.choices?.buy.includes(answer),
    });
  }
  if (key === "sheet") return button(icon(`sheet-${answer}`, t(`sheet.${answer}`)), onclick, attributes);
  if (key === "face")
    return button(cardPicture({ face: answer }), onclick, { ...attributes, "aria-label": faceName(answer) });
  const card = { face: faceFor(view, draft, key), roads: answer };
  // A turn that does not join can still be tapped, to hear why from the rules.
  const joins =
    draft.do !== "place" || [...answer].some((side) => view.choices?.openings[draft.at]?.includes(side));
  return button(cardPicture(card), onclick, {
    ...attributes,
    "aria-label": joins ? cardName(card) : t("guide.no-join", { card: cardName(card) }),
    is: { unlikely: !joins },
  });
}
