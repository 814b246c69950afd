// This module draws the set-up page between tasks: what is enrolled, and what can be started.

import { cardPicture, faceName } from "/static/games/wizard/cards.js";
import { button, h, section } from "../lib/dom.js";
import { t, words } from "../lib/text.js";
import { photo } from "../parts/photo.js";
import { picker } from "../parts/picker.js";

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/**
 * Says how many tags a face has. There are more than copies after a replacement that was stopped half way,
 * or with another edition.
 */
const tagCount = (key, { face, tags, copies }) =>
  t(tags > copies ? `setup.${key}-surplus` : `setup.${key}`, { card: faceName(face), tags, copies });

export function overview(page) {
  const { outcome, cards, in_hand: inHand } = page.state;
  const chosen = cards.find(({ face }) => face === page.chosen);
  return [
    h("div", { role: "status" }, outcome && h("p.banner", {}, words(outcome))),
    deck(page),
    page.state.pad && spells(page),
    pictures(page),
    readers(page),
    h("div", {}, inHand.length > 0 && section(t("setup.in-hand"), h("div.deck", {}, inHand.map(readNow)))),
    chosen && faceEditor(page, chosen),
  ];
}

/** Returns a button for each way of reading tags that the table has. */
const enrolButtons = (page, prefix, face) =>
  ["board", "pad"]
    .filter((way) => page.state[way])
    .map((way) =>
      button(t(`setup.${prefix}by-${way}`), () => page.send({ do: `by-${way}`, face }), {
        is: { primary: true },
      }),
    );

const afterConfirming = (page, question, command) => () => confirm(t(question)) && page.send(command);

function deck(page) {
  const { cards, board, pad } = page.state;
  const total = sum(cards.map(({ copies }) => copies));
  const enrolled = sum(cards.map(({ copies, tags }) => Math.min(copies, tags)));
  const any = cards.some(({ tags }) => tags);
  const card = ({ face, copies, tags }) =>
    button(
      [cardPicture({ face }), h("small", {}, tagCount("count", { face, tags, copies }))],
      () => page.choose(face),
      {
        "data-face": face,
        "aria-label": tagCount("face", { face, tags, copies }),
        is: { lacking: tags < copies },
      },
    );
  return section(
    t("setup.cards"),
    h("p", {}, t("setup.progress", { enrolled, total })),
    h("div.row", {}, enrolled < total && (board || pad ? enrolButtons(page, "") : t("setup.needs-reader"))),
    h("div.deck", {}, cards.map(card)),
    any && h("small", {}, t("setup.choose-card")),
    any &&
      h("div.row", {}, button(t("setup.forget-all"), afterConfirming(page, "setup.sure", { do: "forget" }))),
  );
}

function spells(page) {
  const { enrolled, total } = page.state.spells;
  return section(
    t("setup.spells"),
    h("p", {}, t("setup.spell-progress", { enrolled, total })),
    h(
      "div.row",
      {},
      enrolled < total && button(t("setup.enrol-spells"), () => page.send({ do: "spells" })),
      enrolled > 0 &&
        button(t("setup.forget-spells"), afterConfirming(page, "setup.sure", { do: "forget-spells" })),
    ),
  );
}

const faceEditor = (page, { face, copies, tags, pictured }) =>
  picker(
    tagCount("face", { face, tags, copies }),
    () => page.choose(null),
    h(
      "div.stack",
      {},
      copies > 0 && [h("p", {}, t("setup.replace-how")), enrolButtons(page, "replace-", face)],
      tags > 0 && button(t("setup.forget"), afterConfirming(page, "setup.sure", { do: "forget", face })),
      pictured &&
        button(t("setup.unlearn"), afterConfirming(page, "setup.sure-unlearn", { do: "unlearn", face })),
    ),
  );

function pictures(page) {
  const { camera, taught, cards } = page.state;
  const faces = cards.filter(({ copies }) => copies);
  const pictured = faces.filter((card) => card.pictured).length;
  return section(
    t("setup.pictures"),
    h("p", {}, pictured ? t("setup.own-art", { pictured, faces: faces.length }) : t("setup.kit-art")),
    h("div", {}, pictured > 0 && photo("taught", t("setup.pictures"))),
    h(
      "div.row",
      {},
      camera ? button(t("setup.teach"), () => page.send({ do: "teach" })) : h("p", {}, t("setup.no-camera")),
      taught > 0 &&
        button(t("setup.unlearn-all"), afterConfirming(page, "setup.sure-unlearn", { do: "unlearn" })),
    ),
  );
}

function readers(page) {
  const { board, crossed } = page.state;
  return section(
    t("setup.readers"),
    h("p", {}, crossed.length ? t("setup.crossed", { squares: crossed }) : t("setup.straight")),
    h(
      "div.row",
      {},
      board ? button(t("setup.walk"), () => page.send({ do: "walk" })) : h("p", {}, t("setup.no-board")),
      crossed.length > 0 &&
        button(t("setup.straighten"), afterConfirming(page, "setup.sure-untie", { do: "untie" })),
    ),
  );
}

const readNow = ({ square, face }) =>
  h(
    "figure",
    {},
    face
      ? h("span", { role: "img", "aria-label": faceName(face) }, cardPicture({ face }))
      : h("small.card", {}, t("setup.not-enrolled")),
    h("figcaption", {}, square ?? t("setup.on-pad")),
  );
