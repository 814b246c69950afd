// This module asks what lies on one square. Choosing the roads ends it, so a plain card costs one tap.

import { button, h } from "/static/lib/dom.js";
import { t } from "/static/lib/text.js";
import { picker } from "/static/parts/picker.js";
import { cardName, cardPicture, marksOf, rotationsOf } from "../cards.js";

const SHAPES = ["straight", "corner", "tee", "cross"];
const MARKS = ["dragon", "mimic", "magic", "thorn", "heart", "star"];
const MAX_MARKS = 16;
const STACKS = [[], ["seal"], ["thorn"], ["heart"], ["thorn", "seal"], ["heart", "seal"]];

export const cardDraft = (at, card) => ({
  at,
  marks: card ? marksOf(card.face) : [],
  sheets: card?.sheets ?? [],
});

/** Returns a card as a position or an action spells it. */
export const entered = ({ face, roads, sheets }) => ({ roads, marks: marksOf(face), sheets });

/** Returns buttons that take off each of a card's marks, and that add any mark. */
function anyMarks(marks, onChange) {
  const change = (how, mark, changed) =>
    button(t(`desk.marks.${how}`, { mark: t(`mark.${mark}`) }), () => onChange(changed), {
      "data-choice": `${how}-${mark}`,
      "data-harmless": "",
      disabled: changed.length > MAX_MARKS,
    });
  const more = (mark) => [...marks, mark].sort((one, other) => MARKS.indexOf(one) - MARKS.indexOf(other));
  const fewer = (index) => marks.filter((_, at) => at !== index);
  return [
    h(
      "div.options.marks",
      {},
      MARKS.map((mark) => change("add", mark, more(mark))),
    ),
    h(
      "div.options.marks.held",
      {},
      marks.map((mark, index) => change("remove", mark, fewer(index))),
    ),
  ];
}

/**
 * Asks for a card. One in a photo has a `crop` and `likely` cards, and may be `like` another square.
 * One from an `untaught` box may have any marks, and not only the edition's.
 * @param {{ crop?: unknown, likely?: any[], like?: string, untaught?: boolean }} photographed
 */
export function cardQuestion(desk, onAnswer, photographed = {}) {
  const { crop, likely = [], like, untaught } = photographed;
  const { report, draft } = desk;
  const faceOf = (shape, marks) => [shape, ...marks].join("-");
  const toggles = (key, options, name, pictured) =>
    h(
      "div.options",
      { role: "group", "aria-label": t(`desk.entry.${key}`) },
      options.map((option) =>
        button(cardPicture(pictured(option)), () => desk.choose({ ...draft, [key]: option }), {
          "aria-label": option.length
            ? option.map((it) => t(`${name}.${it}`)).join(t("list.separator"))
            : t("desk.entry.none"),
          "aria-pressed": String(option.join() === draft[key].join()),
          "data-choice": [key, ...option].join("-"),
        }),
      ),
    );
  const markings = new Map([[], ...report.faces.map(marksOf), draft.marks].map((it) => [it.join(), it]));
  const cards = SHAPES.flatMap((shape) =>
    rotationsOf(shape).map((roads) => ({ face: faceOf(shape, draft.marks), roads, sheets: draft.sheets })),
  );
  const answer = (card, choice) =>
    button(card ? cardPicture(card) : t("desk.entry.empty"), () => onAnswer(card), {
      "aria-label": card && cardName(card),
      "data-choice": choice,
    });
  return picker(t("desk.entry.title", { square: draft.at }), () => desk.choose(null), [
    crop && h("div.crop", {}, crop, h("small", {}, t(like ? "desk.alike.one" : "desk.photo.crop", { like }))),
    likely.length > 0 && [
      h("small", {}, t("desk.photo.likely")),
      h(
        "div.options.likely",
        {},
        likely.map((card, rank) => answer(card, `likely-${rank + 1}`)),
      ),
    ],
    h("small", {}, t("desk.entry.marks")),
    untaught
      ? anyMarks(draft.marks, (marks) => desk.choose({ ...draft, marks }))
      : toggles("marks", [...markings.values()], "mark", (marks) => ({ face: faceOf("straight", marks) })),
    h("small", {}, t("desk.entry.sheets")),
    toggles("sheets", STACKS, "sheet", (sheets) => ({ face: "straight", sheets })),
    h("small", {}, t("desk.entry.roads")),
    h(
      "div.options",
      {},
      cards.map((card) => answer(card, card.roads)),
      answer(null, "none"),
    ),
  ]);
}
