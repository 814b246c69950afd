import { botTag } from "../game/bots.js";
import { outcome } from "../game/ending.js";
import { button, h, icon, section } from "../lib/dom.js";
import { t, words } from "../lib/text.js";
import { board, pip } from "./board.js";
import { correctionDraft, handDraft, handQuestion, previewCards } from "./by-hand.js";
import { advance, question, squaresFor, tapSquare } from "./guide.js";
import { hand, market, spellBook } from "./holdings.js";
import { enrolQuestion, notices } from "./notices.js";
import { deskLink, lastCall, lengthQuestion, roundCard, rulings } from "./rounds.js";
import { saleChip, salePanel, saleStatus, saleThumbBar } from "./sale.js";
import { mana, spellOf } from "./spells.js";

const QUESTIONS = { enrol: enrolQuestion, overrule: lengthQuestion };

/** @param {WizardSession} session */
export function wizardScreen(session) {
  const { view, draft, seats } = session;
  const controls = draft ? (QUESTIONS[draft.do] ?? (draft.cards ? handQuestion : question)) : turnButtons;
  const { sale } = view;
  const acting = !sale && seats.includes(view.turn);
  const yours = view.seat !== null && session.pages.awaited(view).includes(view.seat);
  const offering = sale ? draft?.do : draft || session.pressingSeats.includes(view.turn);
  return h(
    "div.wizard",
    {},
    h("h1.status", { is: { yours, over: view.over } }, status(view)),
    h("div.sale", {}, sale && salePanel(session, sale)),
    h(
      "div.felt",
      {},
      draft?.cards || (acting && !QUESTIONS[draft?.do]) ? boardToActOn(session) : board(view, {}),
    ),
    h(
      "div.side",
      {},
      h("div", {}, hand(session)),
      h("div", {}, lastCall(view)),
      notices(session),
      h("div", {}, offering && controls(session)),
      h("div", {}, rulings(session)),
      h("div", {}, roundCard(view)),
      h(
        "ul.players",
        {},
        view.players.map((_, seat) => player(session, seat)),
      ),
      amendButtons(session),
      market(view),
      view.log.length > 0 &&
        section(
          t("turn.log"),
          h("ol.log", { tabindex: 0 }, view.log.map((event) => h("li", {}, words(event))).reverse()),
        ),
      !view.over && spellBook(view),
    ),
    sale && view.seat !== null && saleThumbBar(session, sale),
  );
}

/** @param {WizardSession} session */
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

/** @param {WizardView} view */
export function status(view) {
  if (view.over) return outcome(view);
  if (view.sale) return saleStatus(view, view.sale);
  const key = view.seat === view.turn ? "turn.yours" : "report.turn";
  return t(key, { round: view.round, player: view.names[view.turn] });
}

/** @param {WizardSession} session */
function turnButtons(session) {
  const { choices, turn: seat, banned, sensors, market: forSale, hands, names } = session.view;
  const acting = session.seats.includes(seat);
  const placing = t(sensors ? "turn.lay" : hands ? "turn.pick" : "turn.tap");
  // The table screen does not know a dealt hand.
  const hint = choices
    ? choices.place
      ? placing
      : t("turn.laid")
    : t("shared.take", { players: names[seat] });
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
      acting && forSale.length > 0 && button(t("turn.buy"), () => advance(session, { do: "buy" })),
      acting && choices?.redraw && button(t("turn.redraw"), () => session.press({ seat, do: "redraw" })),
    ),
    acting && choices?.cast.map((spell) => castButton(session, spell)),
    session.view.seat === null && h("small.keys", {}, t("turn.keys", { players: session.view.names.length })),
  );
}

/** @param {WizardSession} session */
function amendButtons(session) {
  const { view, seats, refused, proposer } = session;
  if (!seats.length || view.motion || view.sale) return h("div");
  const minor = (key, onclick, title) => button(t(key), onclick, { title, is: { minor: true } });
  const { own, event } = view.take_back ?? {};
  const takeBack = () =>
    session.move({ seat: seats.find((seat) => seat === own) ?? proposer, do: "take-back" });
  return h(
    "div.row",
    {},
    event && minor("motion.ask-to-take-back", takeBack, words(event)),
    !view.over && minor("motion.ask-to-correct", () => session.choose(correctionDraft(view))),
    refused &&
      minor("motion.ask-to-allow", () => session.move({ seat: refused.seat, do: "allow", action: refused })),
  );
}

/** @param {WizardSession} session */
function castButton(session, spell) {
  const { name, text, emblem, byHand } = spellOf(session.view, spell);
  const begin = () =>
    byHand ? session.choose(handDraft(session.view, spell)) : advance(session, { do: "cast", spell });
  const label = t("turn.cast", { spell: name });
  return button([emblem, h("span.about", {}, h("b", {}, label), h("small", {}, text))], begin, {
    "data-cast": spell,
    is: { offer: true },
  });
}

/** @param {WizardSession} session */
function player(session, seat) {
  const { view, pressingSeats: seats } = session;
  const { spells, secret_spells: secret, boosted, declared } = view.players[seat];
  const name = view.names[seat];
  const declare = () => session.press({ seat, do: "declare" });
  return h(
    `li.seat-${seat}`,
    { is: { current: session.pages.awaited(view).includes(seat) } },
    pip(seat),
    h("b.who", {}, name),
    botTag(view, seat),
    mana(view.mana[seat]),
    boosted && h("span.tag", {}, t("turn.boosted")),
    spells
      .map((spell) => spellOf(view, spell))
      .map(({ name, text, emblem }) => h("span.tag", { title: text }, emblem, name)),
    secret.map((spell) =>
      h("span.tag", {}, icon("wand"), spell ? t("sale.secretly", spellOf(view, spell)) : t("sale.secret")),
    ),
    deskLink(view, seat, t("turn.road"), { "aria-label": t("turn.road-of", { player: name }) }),
    !view.over && declared && h("span.tag.strong", {}, t("turn.declared")),
    view.sale && saleChip(view, view.sale, seat),
    !(view.over || view.sale) &&
      !declared &&
      seats.includes(seat) &&
      button(t("turn.declare"), declare, { "aria-label": t("turn.declare-for", { player: name }) }),
  );
}
