import { button, h, section } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { invitation } from "./invitation.js";
import { inTurn, lineupEditor, presence } from "./lineup.js";

/** @param {Session} session */
export function lobby(session) {
  const { view } = session;
  const hosting = view.seat === null;
  const waiting = view.seated ? (hosting ? "lobby.ready" : "lobby.waiting-for-host") : "lobby.waiting";
  const sitHere = h("a", { href: `/join/${view.code}`, target: "_blank" }, t("lobby.sit-here"));
  return h(
    "div.lobby",
    {},
    h("h1.status", { is: { yours: hosting && view.seated } }, t(waiting)),
    h(
      "div.stack",
      {},
      section(t("lobby.join"), invitation(session), hosting && view.taken.includes(false) && sitHere),
      section(t("lobby.settings"), settings(view), session.pages.lineup.aside(view)),
    ),
    h(
      "div.stack.lineup",
      {},
      section(t("lobby.seats"), hosting ? lineupEditor(session) : seats(session)),
      hosting && startButton(session),
    ),
  );
}

/** @param {Session} session */
const startButton = (session) =>
  button(t("lobby.start"), () => inTurn(() => session.post("start", {})), {
    is: { primary: true, large: true },
    disabled: !session.view.seated,
  });

/** @param {Session} session */
function seats({ view, pages }) {
  const seat = (name, number) =>
    h(
      "li",
      { is: { done: view.taken[number] } },
      h("b", {}, name, number === view.seat && h("span.tag.strong", {}, t("lobby.you"))),
      pages.lineup.hasLeader && number === 0 && h("span.tag", {}, t("lobby.leads")),
      h("span", {}, presence(view, number)),
    );
  return h("ol.seats", {}, view.names.map(seat));
}

/** @param {View} view */
function settings({ game, mode, house }) {
  const line = ([setting, value]) => [
    h("dt", {}, t(`new.${setting}`)),
    h("dd", {}, t(`new.${game}.${value}`)),
  ];
  return h("dl.settings", {}, Object.entries({ mode, ...house }).map(line));
}
