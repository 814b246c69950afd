// These steps of "Add my box" photograph the cloud cards, and ask about each kind of them.

import { button, h } from "/static/lib/dom.js";
import { t } from "/static/lib/text.js";
import { shapeWith } from "../cards.js";
import { outlines, photoChoice } from "./board-steps.js";
import { mistake, numberIn, total } from "./fields.js";
import {
  deckTotal,
  drawing,
  kindCount,
  kindName,
  kindPicture,
  PUBLISHED_CARDS,
  roadsAndMarks,
} from "./kinds.js";
import { cardPhoto, picture } from "./pictures.js";

/** @typedef {import("./flow.js").Flow} Flow */

/** @type {Set<string>} These are the pictures that the owner has picked out of the kind on show. */
const picked = new Set();
let hasCorrected = false;

/**
 * Takes the pictures with these ids out of a kind, which goes if none is left. Returns them.
 * @type {(form: BoxForm, kind: BoxKind, isTaken: (id: string) => boolean) => BoxKind["pictures"]}
 */
function takeOut(form, kind, isTaken) {
  const taken = kind.pictures.filter(({ id }) => isTaken(id));
  if (!taken.length) return [];
  kind.pictures = kind.pictures.filter(({ id }) => !isTaken(id));
  kind.count = String(Math.max(kind.pictures.length, numberIn(kind.count) - taken.length));
  if (!kind.pictures.length) form.kinds = form.kinds.filter((it) => it !== kind);
  return taken;
}

/** @param {Flow} flow */
function cards(flow) {
  const { draft, form } = flow;
  const remove = (shot) => () => {
    for (const kind of form.kinds) takeOut(form, kind, (id) => id in shot.cards);
    draft.unsorted = draft.unsorted.filter((id) => !(id in shot.cards));
    draft.shots = draft.shots.filter((it) => it !== shot);
  };
  const item = (shot, index) => {
    const found = Object.values(shot.cards);
    const label = t("adding.shot", { number: index + 1, count: found.length });
    const removal = t("adding.remove-shot");
    const drop = () => flow.change(remove(shot));
    const isSorted = Object.keys(shot.cards).some((id) => !draft.unsorted.includes(id));
    const onclick = () => (isSorted ? flow.confirm(t("adding.remove-shot-sure"), removal, drop) : drop());
    return h(
      "li.stack",
      {},
      h("div.found", {}, picture(shot.photo, label), outlines(found)),
      h("div.banner.spread", {}, label, button(removal, onclick, { is: { minor: true } })),
    );
  };
  const count = draft.shots.reduce((sum, shot) => sum + Object.keys(shot.cards).length, 0);
  return {
    title: t("adding.cards"),
    content: [
      h("p", {}, t(count ? "adding.cards-more" : "adding.cards-how")),
      photoChoice(flow, "cards", t(count ? "adding.take-another" : "adding.take")),
      count > 0 && total(count, PUBLISHED_CARDS),
      h("ul.stack", {}, draft.shots.map(item).reverse()),
    ],
    next: count > 0 && flow.mainButton(t("adding.next"), () => flow.work("kinds")),
  };
}

/** @param {Flow} flow */
function kinds(flow) {
  const { kinds } = flow.form;
  const kind =
    kinds.find((it) => it === flow.opened) ?? kinds.find((it) => !it.answered || !shapeWith(it.roads));
  return kind ? oneKind(flow, kind) : wholeDeck(flow);
}

/** @type {(flow: Flow, kind: BoxKind | null) => void} */
function open(flow, kind) {
  picked.clear();
  flow.opened = kind;
  flow.draw();
}

/** @type {(flow: Flow, kind: BoxKind) => import("./flow.js").Screen} */
function oneKind(flow, kind) {
  const { kinds } = flow.form;
  const number = kinds.indexOf(kind);
  const hasPicked = kind.pictures.some(({ id }) => picked.has(id));
  const confirm = () => {
    picked.clear();
    flow.opened = null;
    flow.change(() => Object.assign(kind, { answered: true }));
    // The guesses already suppose that those before them are right.
    if (hasCorrected && kinds.some((it) => !it.answered)) flow.work("kinds");
    hasCorrected = false;
  };
  const noteCorrection = () => {
    hasCorrected = true;
  };
  return {
    title: t("adding.kind", { number: number + 1, count: kinds.length }),
    subject: number,
    content: [
      h("div", {}, number === 0 && h("p", {}, t("adding.kind-how"))),
      h(
        "div.stack",
        {},
        kind.pictures.length > 1 && [copies(flow, kind), hasPicked && regrouping(flow, kind)],
      ),
      roadsAndMarks(flow, kind, noteCorrection),
      h(
        "div.panel",
        {},
        h("div.count-row", {}, h("b", {}, t("editor.copies")), kindCount(flow, kind)),
        !hasPicked && kind.pictures.length > 0 && regrouping(flow, kind),
      ),
    ],
    next: flow.mainButton(t("adding.right"), confirm, {
      unavailable: !shapeWith(kind.roads) && t("editor.mistake.roads"),
    }),
    back: number > 0 ? () => open(flow, kinds[number - 1]) : null,
  };
}

/**
 * Shows the cards that were taken for this kind, of which any can be picked out.
 * @type {(flow: Flow, kind: BoxKind) => Element}
 */
function copies(flow, kind) {
  const member = (it, index) => {
    const toggle = () => {
      if (!picked.delete(it.id)) picked.add(it.id);
      flow.draw();
    };
    return button(cardPhoto(it), toggle, {
      "aria-label": t("adding.copy", { number: index + 1 }),
      "aria-pressed": String(picked.has(it.id)),
      "data-harmless": "",
    });
  };
  return h(
    "div.copies",
    { role: "group", "aria-label": t("adding.copies") },
    kind.pictures.map(member),
    h("small", {}, t("adding.copies-how")),
  );
}

/**
 * Returns the buttons that split off, join or discard the picked cards, or else all of this kind.
 * @type {(flow: Flow, kind: BoxKind) => Element}
 */
function regrouping(flow, kind) {
  const { form } = flow;
  const some = kind.pictures.filter(({ id }) => picked.has(id)).length;
  /** Takes out the picked cards, or else all of them, and gives them to `then`. */
  const move = (then) => () =>
    flow.change(() => {
      then(takeOut(form, kind, (id) => !some || picked.has(id)));
      picked.clear();
      flow.question = null;
    });
  const split = (pictures) => {
    const apart = { ...kind, pictures, count: String(pictures.length), answered: false };
    form.kinds.splice(form.kinds.indexOf(kind) + 1, 0, apart);
  };
  const join = (other) => (pictures) => {
    other.pictures.push(...pictures);
    other.count = String(numberIn(other.count) + pictures.length);
  };
  const likeness = (other) =>
    Number(shapeWith(other.roads) === shapeWith(kind.roads)) + Number(`${other.marks}` === `${kind.marks}`);
  const others = () =>
    tiles(
      form.kinds.filter((it) => it !== kind).sort((a, b) => likeness(b) - likeness(a)),
      (other) => move(join(other))(),
    );
  const tool = (label, onclick) => button(label, onclick, { is: { minor: true } });
  const count = some || kind.pictures.length;
  const drop = move(() => {});
  const discard = () =>
    count > 1 ? flow.confirm(t("adding.no-card-sure", { count }), t("adding.no-card"), drop) : drop();
  return h(
    "div.row",
    {},
    some > 0 && some < kind.pictures.length && tool(t("adding.split"), move(split)),
    form.kinds.length > 1 && tool(t("adding.join"), () => flow.askAbove(t("adding.join-which"), others)),
    tool(t("adding.no-card"), discard),
  );
}

/** @type {(kinds: BoxKind[], onTap: (kind: BoxKind) => void) => Element} */
const tiles = (kinds, onTap) =>
  h(
    "div.tiles",
    {},
    kinds.map((kind) =>
      button(
        [kindPicture(kind), kind.pictures.length > 0 && drawing(kind), `×${kind.count}`],
        () => onTap(kind),
        {
          "aria-label": `${kindName(kind)} ×${kind.count}`,
        },
      ),
    ),
  );

/** @param {Flow} flow */
function wholeDeck(flow) {
  const { kinds } = flow.form;
  const wrong = kinds.filter((_, at) => `kinds.${at}.count` in flow.mistakes);
  return {
    title: t("adding.deck"),
    content: [
      deckTotal(flow),
      mistake(flow, "kinds"),
      wrong.map((kind) => h("div.row", {}, h("b", {}, kindName(kind)), kindCount(flow, kind))),
      h("p", {}, t("adding.deck-how")),
      tiles(kinds, (kind) => open(flow, kind)),
    ],
    next: flow.next("kinds"),
  };
}

export const CARD_STEPS = { cards, kinds };
