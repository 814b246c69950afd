import { h } from "/static/lib/dom.js";
import { t } from "/static/lib/text.js";

/** The roads of each shape after 0, 1, 2 and 3 quarter turns, as far as they differ. */
const TURNS = {
  straight: ["NS", "EW"],
  corner: ["NE", "ES", "SW", "NW"],
  tee: ["NES", "ESW", "NSW", "NEW"],
  cross: ["NESW"],
};

const shapeOf = (face) => face.split("-")[0];
export const marksOf = (face) => face.split("-").slice(1);
export const turnsOf = (face) => TURNS[shapeOf(face)];
export const roadsAfter = (face, degrees) => turnsOf(face)[(degrees / 90) % turnsOf(face).length];

export function faceName(face) {
  const marks = marksOf(face).map((mark) => t(`mark.${mark}`));
  return t(marks.length ? "card.marked" : "card.plain", { shape: t(`shape.${shapeOf(face)}`), marks });
}

/** @param {Card} card */
export function cardName({ face, roads = "", sheets = [] }) {
  const card = t("board.card", { card: faceName(face), sides: [...roads].map((side) => t(`side.${side}`)) });
  return sheets.length
    ? t("board.under", { card, sheets: sheets.map((sheet) => t(`sheet.${sheet}`)) })
    : card;
}

/** @param {Card} card */
export function cardPicture({
  face,
  roads,
  sheets = [],
  turn = roads ? 90 * turnsOf(face).indexOf(roads) : 0,
}) {
  const query = sheets.map((sheet, index) => `${index ? "&" : "?"}sheet=${sheet}`).join("");
  return h(`img.card.turn-${turn}`, { src: `/art/card/${face}.svg${query}`, alt: "", draggable: "false" });
}
