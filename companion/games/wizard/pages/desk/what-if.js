// This module lets a user try a card, by tapping an empty space, or a spell, by tapping a card.

import { button, h, icon } from "/static/lib/dom.js";
import { t, words } from "/static/lib/text.js";
import { picker, prompt } from "/static/parts/picker.js";
import { spaces } from "../board.js";
import { cardName, cardPicture, faceName, marksOf, rotationsOf } from "../cards.js";
import { objectionToTarget } from "../refusals.js";
import { cardDraft, cardQuestion, entered } from "./card-entry.js";

/** These are the keys that each spell that changes the board needs, after its first card. */
const SPELL_KEYS = {
  move: ["to", "roads"],
  swap: ["to", "roads", "back"],
  shift: ["sheet", "to"],
  remove: [],
  seal: [],
  thorn: [],
  heart: [],
};

function missingKey(draft) {
  const keys = draft.do === "place" ? ["face", "roads"] : ["spell", ...(SPELL_KEYS[draft.spell] ?? [])];
  return keys.find((key) => !(key in draft));
}

const faceAskedOf = (report, draft, key) =>
  draft.face ?? report.cards[key === "back" ? draft.to : draft.at].face;

function answersFor(report, draft, key) {
  if (key === "face") return report.faces;
  if (key === "sheet") return report.cards[draft.at].sheets;
  if (key !== "spell") return rotationsOf(faceAskedOf(report, draft, key));
  return Object.keys(report.spells).filter((spell) => report.spells[spell].by_hand || spell in SPELL_KEYS);
}

/** Returns the squares that can be the next answer, or null if that is not a square. */
export function squaresToTry(report, draft) {
  if (draft?.do !== "cast" || missingKey(draft) !== "to") return null;
  return spaces(report.map).filter((square) => !objectionToTarget(report.cards, draft, square));
}

/** Says why a square cannot be the next answer, if one is being asked for. */
export const whyNotToTry = (report, draft, square) =>
  draft?.do === "cast" && missingKey(draft) === "to"
    ? objectionToTarget(report.cards, draft, square)?.why
    : undefined;

export function trySquare(desk, square) {
  const { report, draft } = desk;
  if (squaresToTry(report, draft)) advance(desk, { ...draft, to: square });
  else advance(desk, { do: report.cards[square] ? "cast" : "place", at: square });
}

/** Takes the draft as far as it goes without a question, and tries it once it is whole. */
function advance(desk, draft) {
  const { report } = desk;
  if (report.spells[draft.spell]?.by_hand)
    return desk.choose({ spell: draft.spell, ...cardDraft(draft.at, report.cards[draft.at]) });
  const key = missingKey(draft);
  if (!key) {
    const { face, ...action } = draft;
    return desk.tryOut({ ...action, ...(face && { marks: marksOf(face) }) });
  }
  const answers = ["roads", "back", "sheet"].includes(key) ? answersFor(report, draft, key) : [];
  return answers.length === 1 ? advance(desk, { ...draft, [key]: answers[0] }) : desk.choose(draft);
}

export function tryQuestion(desk) {
  const { report, draft } = desk;
  const cancel = () => desk.choose(null);
  if (!draft.do) {
    const cast = (card) => ({ do: "cast", spell: draft.spell, cards: { [draft.at]: card && entered(card) } });
    return cardQuestion(desk, (card) => desk.tryOut(cast(card)));
  }
  // Play may have gone on under a half-made choice.
  if (draft.do === "cast" && !report.cards[draft.at]) return null;
  const key = missingKey(draft);
  if (key === "to") return prompt(t(`desk.what-if.to-${draft.spell}`), cancel);
  const square = key === "roads" ? (draft.to ?? draft.at) : draft.at;
  const title = t(`desk.what-if.${key}`, { square, player: report.players[desk.seat].name });
  const choices = answersFor(report, draft, key).map((answer) => {
    const [content, label] = depicted(report, draft, key, answer);
    const onclick = () => advance(desk, { ...draft, [key]: answer });
    const unavailable =
      key === "spell" &&
      answer in SPELL_KEYS &&
      objectionToTarget(report.cards, { spell: answer }, draft.at)?.why;
    return button(content, onclick, { "data-choice": answer, "aria-label": label, unavailable });
  });
  return picker(title, cancel, h("div.options", { is: { spells: key === "spell" } }, choices));
}

function depicted(report, draft, key, answer) {
  if (key === "face") return [cardPicture({ face: answer }), faceName(answer)];
  if (key === "sheet") return [icon(`sheet-${answer}`), t(`sheet.${answer}`)];
  if (key === "spell") {
    const { name, by_hand: byHand } = report.spells[answer];
    return [[icon(byHand ? "wand" : `spell-${answer}`), words(name)], words(name)];
  }
  const card = { face: faceAskedOf(report, draft, key), roads: answer };
  return [cardPicture(card), cardName(card)];
}

export function leaveTries(desk) {
  const { tries } = desk.question;
  return (
    tries.length > 0 &&
    h(
      "div.modes",
      {},
      button(t("desk.what-if.undo"), () => desk.untry(tries.slice(0, -1))),
      button(t("desk.what-if.leave"), () => desk.untry([]), { is: { primary: true } }),
    )
  );
}
