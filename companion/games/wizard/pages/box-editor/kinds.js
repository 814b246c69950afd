// This module draws the kinds of cloud card in a box: each picture beside its roads, with its marks and count.

import { button, h } from "/static/lib/dom.js";
import { t, words } from "/static/lib/text.js";
import { cardName, cardPicture, faceName, shapeWith } from "../cards.js";
import { countField, mistake, numberIn, total } from "./fields.js";
import { cardPhoto } from "./pictures.js";

const SIDES = [..."NESW"];
const MARKS = ["dragon", "mimic", "magic", "thorn", "heart", "star"];
const MOST_MARKS = 16;
export const PUBLISHED_CARDS = 60;

/** @param {BoxKind} kind */
const faceOf = ({ roads, marks }) => (shapeWith(roads) ? [shapeWith(roads), ...marks].join("-") : "");

/** @param {BoxKind} kind */
export const kindName = (kind) => (faceOf(kind) ? faceName(faceOf(kind)) : t("editor.no-shape"));

/** @type {(page: BoxPage, kind: BoxKind) => string} */
const fieldOf = ({ form }, kind) => `kinds.${form.kinds.indexOf(kind)}`;

/** @param {BoxKind} kind */
export function drawing(kind) {
  const card = { face: faceOf(kind), roads: kind.roads };
  const label = card.face ? cardName(card) : t("editor.no-shape");
  return h("div.drawing", { role: "img", "aria-label": label }, card.face ? cardPicture(card) : "?");
}

/** @param {BoxKind} kind */
export const kindPicture = (kind) =>
  kind.pictures.length ? cardPhoto(kind.pictures[0], t("editor.your-card")) : drawing(kind);

/** @type {(page: BoxPage, kind: BoxKind) => Element} */
export const kindCount = (page, kind) =>
  countField(page, kind, `${fieldOf(page, kind)}.count`, kindName(kind));

/** @param {BoxPage} page */
export const deckTotal = ({ form }) =>
  total(
    form.kinds.reduce((sum, kind) => sum + numberIn(kind.count), 0),
    PUBLISHED_CARDS,
  );

/**
 * Returns a card's picture with a switch on each side for its road, and its marks to be added and taken off.
 * @type {(page: BoxPage, kind: BoxKind, onChange?: () => void) => Element[]}
 */
export function roadsAndMarks(page, kind, onChange = () => {}) {
  const harmless = (label, changes, attributes) => {
    const onclick = () => {
      onChange();
      page.change(() => Object.assign(kind, changes));
    };
    return button(label, onclick, { "data-harmless": "", ...attributes });
  };
  const road = (side) => {
    const has = (it) => kind.roads.includes(it);
    const roads = SIDES.filter((it) => has(it) !== (it === side)).join("");
    const label = t(`editor.road.${side}`);
    const attributes = { "aria-label": label, "aria-pressed": String(has(side)), "data-side": side };
    return harmless(has(side) ? t("editor.is-road") : "", { roads }, attributes);
  };
  const held = (mark, index) => {
    const [name, marks] = [t(`mark.${mark}`), kind.marks.filter((_, at) => at !== index)];
    const attributes = { "aria-label": t("editor.take-off", { mark: name }), "data-mark": mark };
    return harmless(`${name} ✕`, { marks }, { ...attributes, is: { held: true } });
  };
  const addable = (mark) => {
    const marks = [...kind.marks, mark].sort((a, b) => MARKS.indexOf(a) - MARKS.indexOf(b));
    const name = t(`mark.${mark}`);
    const unavailable = marks.length > MOST_MARKS && t("editor.many-marks", { limit: MOST_MARKS });
    return harmless(
      `+ ${name}`,
      { marks },
      { "aria-label": t("editor.add-mark", { mark: name }), unavailable },
    );
  };
  return [
    h(
      "div.comparison",
      {},
      h("div.compass", {}, kindPicture(kind), SIDES.map(road)),
      h(
        "div.answer-so-far",
        {},
        kind.pictures.length > 0 && drawing(kind),
        kind.marks.length ? kind.marks.map(held) : h("small", {}, t("editor.no-marks")),
      ),
    ),
    mistake(page, `${fieldOf(page, kind)}.roads`),
    h("div.marks", {}, [...MARKS].reverse().map(addable)),
  ];
}

/** @type {(page: BoxPage, kind: BoxKind) => object | undefined} */
export const doubtOf = ({ doubts }, { pictures }) => doubts[pictures[0]?.id];

/**
 * Returns these kinds as a list. Each can be opened, to put it right.
 * @type {(page: BoxPage, kinds: BoxKind[]) => Element}
 */
export const kindList = (page, kinds) =>
  h(
    "ul.kinds",
    {},
    kinds.map((kind) => kindItem(page, kind)),
  );

/** @type {(page: BoxPage, kind: BoxKind) => Element} */
function kindItem(page, kind) {
  const [isOpen, card] = [page.opened === kind, kindName(kind)];
  const isUntaught = !kind.pictures.length && page.form.kinds.some(({ pictures }) => pictures.length);
  const toggle = () => page.change(() => Object.assign(page, { opened: isOpen ? null : kind }));
  return h(
    "li.stack",
    { is: { doubted: doubtOf(page, kind) } },
    doubt(page, kind),
    h(
      "div.kind",
      {},
      h("div.beside", {}, kindPicture(kind), kind.pictures.length > 0 && drawing(kind)),
      h("div.about", {}, h("b", {}, card), isUntaught && h("small", {}, t("editor.untaught"))),
      kindCount(page, kind),
      button(t(isOpen ? "editor.close" : "editor.change"), toggle, {
        "aria-expanded": String(isOpen),
        "aria-label": t(isOpen ? "editor.close-kind" : "editor.change-kind", { card }),
        "data-harmless": "",
        is: { minor: true },
      }),
    ),
    isOpen ? [roadsAndMarks(page, kind), tools(page, kind)] : mistake(page, `${fieldOf(page, kind)}.roads`),
  );
}

/**
 * Says why a kind's picture is doubted, beside the kind that it contradicts.
 * @type {(page: BoxPage, kind: BoxKind) => Element}
 */
function doubt(page, kind) {
  const { why, other } = page.doubts[kind.pictures[0]?.id] ?? {};
  const rival = other && page.form.kinds.find(({ pictures }) => pictures[0]?.id === other);
  return h(
    "div",
    { is: { banner: why } },
    why && h("p", {}, words(why)),
    rival && h("div.beside", {}, kindPicture(rival), drawing(rival)),
  );
}

/** @type {(page: BoxPage, kind: BoxKind) => Element} */
function tools(page, kind) {
  const tool = (key, edit, attributes = {}) =>
    button(t(`editor.${key}`), () => page.change(edit), { is: { minor: true }, ...attributes });
  const rotate = () => {
    for (const it of kind.pictures) it.rotation = (it.rotation + 90) % 360;
  };
  return h(
    "div.row",
    {},
    kind.pictures.length > 0 && [
      tool("rotate", rotate, { "data-harmless": "" }),
      tool("forget", () => kind.pictures.splice(0)),
    ],
    tool("remove-kind", () => page.form.kinds.splice(page.form.kinds.indexOf(kind), 1)),
  );
}
