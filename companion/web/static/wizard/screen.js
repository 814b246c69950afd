import { button, h, section } from "../lib/dom.js";
import { t, words } from "../lib/text.js";
import { outcome } from "../parts/ending.js";
import { board } from "./board.js";
import { handDraft, handQuestion, previewCards } from "./by-hand.js";
import { cardPicture, faceName } from "./cards.js";
import { advance, question, squaresFor, tapSquare } from "./guide.js";
import { mana, spellOf, spellOffer } from "./spells.js";

export function wizardScreen(session) {
  const { view, draft, seats } = session;
  const controls = !draft ? turnButtons : draft.cards ? handQuestion : question;
  const acting = seats.includes(view.turn);
  return h(
    "div.wizard",
    {},
    h("h1.status", { is: { yours: view.seat !== null && acting, over: view.over } }, status(view)),
    h("div.felt", {}, acting ? boardToActOn(session) : board(view, {})),
    h(
      "div.side",
      {},
      h(
        "div.notices",
        { role: "alert" },
        view.notices.map((notice) => h("p.banner.warning", {}, words(notice))),
      ),
      h("div", {}, acting && controls(session)),
      view.hands && view.seat !== null && hand(view),
      h(
        "ul.players",
        {},
        view.players.map((_, seat) => player(session, seat)),
      ),
      view.hands && view.market.length > 0 && market(view),
      view.log.length > 0 &&
        section(t("turn.log"), h("ol.log", {}, view.log.map((event) => h("li", {}, words(event))).reverse())),
      view.verdicts.length > 0 && h("small", {}, t("report.assumed")),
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
  const hint = choices.place ? t(sensors ? "turn.lay" : "turn.tap") : t("turn.laid");
  return h(
    "div.panel.turn",
    {},
    h("p", {}, hint),
    banned && h("p", {}, t("wizard.banned")),
    h(
      "div.row",
      {},
      button(t("turn.end"), () => session.act({ seat, do: "end" }), { is: { primary: true } }),
      market.length > 0 && button(t("turn.buy"), () => advance(session, { do: "buy" })),
      choices.redraw && button(t("turn.redraw"), () => session.act({ seat, do: "redraw" })),
      choices.cast.map((spell) => castButton(session, spell)),
    ),
  );
}

function castButton(session, spell) {
  const { name, text, byHand } = spellOf(session.view, spell);
  const begin = () =>
    byHand ? session.choose(handDraft(session.view, spell)) : advance(session, { do: "cast", spell });
  return button(t("turn.cast", { spell: name }), begin, { title: text });
}

function player(session, seat) {
  const { view, seats } = session;
  const { spells, boosted, declared } = view.players[seat];
  const name = view.names[seat];
  const declare = () => session.act({ seat, do: "declare" });
  return h(
    `li.seat-${seat}`,
    { is: { current: seat === view.turn } },
    h("b.who", {}, name),
    mana(view.mana[seat]),
    boosted && h("span.tag", {}, t("turn.boosted")),
    spells
      .map((spell) => spellOf(view, spell))
      .map(({ name, text, emblem }) => h("span.tag", { title: text }, emblem, name)),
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
