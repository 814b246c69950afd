import { button, h, section } from "../lib/dom.js";
import { t, words } from "../lib/text.js";
import { outcome } from "../parts/ending.js";
import { board } from "./board.js";
import { correctionDraft, handDraft, handQuestion, previewCards } from "./by-hand.js";
import { cardPicture, faceName } from "./cards.js";
import { advance, question, squaresFor, tapSquare } from "./guide.js";
import { enrolQuestion, notices } from "./notices.js";
import { deskLink, lastCall, lengthQuestion, roundCard, rulings } from "./rounds.js";
import { mana, spellOf, spellOffer } from "./spells.js";

const QUESTIONS = { enrol: enrolQuestion, overrule: lengthQuestion };

export function wizardScreen(session) {
  const { view, draft, seats } = session;
  const controls = draft ? (QUESTIONS[draft.do] ?? (draft.cards ? handQuestion : question)) : turnButtons;
  const acting = seats.includes(view.turn);
  return h(
    "div.wizard",
    {},
    h("h1.status", { is: { yours: view.seat !== null && acting, over: view.over } }, status(view)),
    h(
      "div.felt",
      {},
      draft?.cards || (acting && !QUESTIONS[draft?.do]) ? boardToActOn(session) : board(view, {}),
    ),
    h(
      "div.side",
      {},
      h("div", {}, lastCall(view)),
      notices(session),
      h("div", {}, (draft || session.pressingSeats.includes(view.turn)) && controls(session)),
      h("div", {}, rulings(session)),
      h("div", {}, roundCard(view)),
      view.hands && view.seat !== null && hand(view),
      h(
        "ul.players",
        {},
        view.players.map((_, seat) => player(session, seat)),
      ),
      amendButtons(session),
      view.hands && view.market.length > 0 && market(view),
      view.log.length > 0 &&
        section(t("turn.log"), h("ol.log", {}, view.log.map((event) => h("li", {}, words(event))).reverse())),
    ),
  );
}

function boardToActOn(session) {
  const { view, draft } = session;
  if (draft?.cards) {
    const onTap = (at) => session.choose({ ...draft, editing: { at } });
    return board(
      { ...view, cards: previewCards(view, draft) },
      { onTap, chosen: [draft.editing?.at, ...Object.keys(draft.cards)] },
    );
  }
  return board(view, {
    onTap: (square) => tapSquare(session, square),
    inviting: squaresFor(view, draft) ?? [],
    chosen: [draft?.at, draft?.to],
  });
}

function status(view) {
  if (view.over) return outcome(view);
  const key = view.seat === view.turn ? "turn.yours" : "report.turn";
  return t(key, { round: view.round, player: view.names[view.turn] });
}

function turnButtons(session) {
  const { choices, turn: seat, banned, sensors, market } = session.view;
  const acting = session.seats.includes(seat);
  const hint = choices.place ? t(sensors ? "turn.lay" : "turn.tap") : t("turn.laid");
  return h(
    "div.panel.turn",
    {},
    h("p", {}, hint),
    banned && h("p", {}, t("wizard.banned")),
    h(
      "div.row",
      {},
      button(
        t(session.view.last_call ? "turn.judge" : "turn.end"),
        () => session.press({ seat, do: "end" }),
        { is: { primary: true } },
      ),
      acting && market.length > 0 && button(t("turn.buy"), () => advance(session, { do: "buy" })),
      acting && choices.redraw && button(t("turn.redraw"), () => session.act({ seat, do: "redraw" })),
      acting && choices.cast.map((spell) => castButton(session, spell)),
    ),
    session.view.seat === null && h("small.keys", {}, t("turn.keys", { players: session.view.names.length })),
  );
}

function amendButtons(session) {
  const { view, seats, refused, proposer } = session;
  if (!seats.length || view.motion) return h("div");
  const minor = (key, onclick, title) => button(t(key), onclick, { title, is: { minor: true } });
  const { own, event } = view.take_back ?? {};
  const takeBack = () => session.move({ seat: seats.includes(own) ? own : proposer, do: "take-back" });
  return h(
    "div.row",
    {},
    event && minor("motion.ask-to-take-back", takeBack, words(event)),
    !view.over && minor("motion.ask-to-correct", () => session.choose(correctionDraft(view))),
    refused &&
      minor("motion.ask-to-allow", () => session.move({ seat: refused.seat, do: "allow", action: refused })),
  );
}

function castButton(session, spell) {
  const { name, text, byHand } = spellOf(session.view, spell);
  const begin = () =>
    byHand ? session.choose(handDraft(session.view, spell)) : advance(session, { do: "cast", spell });
  return button(t("turn.cast", { spell: name }), begin, { title: text });
}

function player(session, seat) {
  const { view, pressingSeats: seats } = session;
  const { spells, boosted, declared } = view.players[seat];
  const name = view.names[seat];
  const declare = () => session.press({ seat, do: "declare" });
  return h(
    `li.seat-${seat}`,
    { is: { current: seat === view.turn } },
    h("b.who", {}, name),
    mana(view.mana[seat]),
    boosted && h("span.tag", {}, t("turn.boosted")),
    spells
      .map((spell) => spellOf(view, spell))
      .map(({ name, text, emblem }) => h("span.tag", { title: text }, emblem, name)),
    deskLink(view, seat, t("turn.road"), { "aria-label": t("turn.road-of", { player: name }) }),
    !view.over && declared && h("span.tag.strong", {}, t("turn.declared")),
    !view.over &&
      !declared &&
      seats.includes(seat) &&
      button(t("turn.declare"), declare, { "aria-label": t("turn.declare-for", { player: name }) }),
  );
}

function hand(view) {
  const card = (face) => h("span", { role: "img", "aria-label": faceName(face) }, cardPicture({ face }));
  return section(t("turn.hand"), h("div.hand", {}, view.hands[view.seat].map(card)));
}

const market = (view) =>
  section(
    t("turn.market"),
    view.market.map((spell) => h("div.offer", {}, spellOffer(view, spell))),
  );
