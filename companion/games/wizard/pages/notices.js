// This module shows the sensors' notices, each with the buttons that settle it.

import { button, h } from "/static/lib/dom.js";
import { t, words } from "/static/lib/text.js";
import { picker } from "/static/parts/picker.js";
import { cardName, cardPicture, faceName } from "./cards.js";
import { spellOffer } from "./spells.js";

// While a whole board is rebuilt, the board shows every square and the list only the next few.
const MOST_LISTED = 4;

/** @param {WizardSession} session */
export function notices(session) {
  const { notices: all } = session.view;
  const listed = all.filter((it, index) => !it.square || index < MOST_LISTED);
  const asking = ["notice.bought-and-cast", "notice.which"].includes(all[0]?.key);
  return h(
    "div.notices",
    { role: "alert" },
    listed.map((it, index) => [
      asking && index === 1 && it.square && h("small", {}, t("notices.otherwise")),
      notice(session, it, asking && Boolean(it.square)),
    ]),
    all.length > listed.length && h("p", {}, t("notices.more", { count: all.length - listed.length })),
  );
}

/** @param {WizardSession} session */
function notice(session, it, aside) {
  const { view, playingSeats, pressingSeats } = session;
  const answer = ({ choice, label, cards }) =>
    button(
      cards.length ? cards.map(cardPicture) : label.map(words).join(" "),
      () => session.press({ seat: view.turn, do: "answer", choice }),
      {
        "data-choice": cards.map((card) => card.roads).join() || choice,
        "aria-label": cards.length ? [...label.map(words), ...cards.map(cardName)].join(" ") : null,
        is: { pictured: cards.length > 0, primary: !it.square, minor: it.square && !cards.length },
      },
    );
  const allow = () => session.move({ seat: view.turn, do: "allow", action: it.refused });
  return h(
    "div.banner.notice",
    { is: { aside, warning: !aside && (it.square || !it.choices) && it.key !== "notice.next-began" } },
    it.card && h("span.sample", { role: "img", "aria-label": cardName(it.card) }, cardPicture(it.card)),
    h("p", {}, words(it)),
    h(
      "div.row",
      {},
      pressingSeats.includes(view.turn) && it.choices?.map(answer),
      it.refused &&
        playingSeats.includes(view.turn) &&
        button(t("motion.ask-to-allow"), allow, { is: { minor: true } }),
      it.tag && enrolButton(session, it),
    ),
  );
}

/** @param {WizardSession} session */
function enrolButton(session, { tag, face, key }) {
  if (face)
    return button(t("notices.enrol-as", { card: faceName(face) }), () =>
      session.postOnce("tags", { tag, face }),
    );
  return button(t("notices.enrol"), () =>
    session.choose({ do: "enrol", tag, onPad: key === "notice.unknown-tap" }),
  );
}

/** @param {WizardSession} session */
export function enrolQuestion(session) {
  const { view, draft } = session;
  const enrol = (card) => () => session.postOnce("tags", { tag: draft.tag, ...card });
  const cloud = (face) =>
    button(cardPicture({ face }), enrol({ face }), { "data-choice": face, "aria-label": faceName(face) });
  const spell = (spell) => button(spellOffer(view, spell), enrol({ spell }), { "data-choice": spell });
  return picker(t("notices.which-card"), () => session.choose(null), [
    h("div.choices", {}, view.faces.map(cloud)),
    draft.onPad && h("div.choices.spell", {}, Object.keys(view.spells).map(spell)),
  ]);
}
