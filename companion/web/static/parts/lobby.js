import { button, h, section } from "../lib/dom.js";
import { t } from "../lib/text.js";

export const invitation = ({ view, address }) =>
  h(
    "div.invitation",
    {},
    h("img", { src: `/join/${view.code}/qr.svg`, alt: t("lobby.qr") }),
    h("div", {}, h("p", {}, t("lobby.how", { address })), h("p.code", {}, view.code)),
  );

export function lobby(session) {
  const { view } = session;
  const seated = view.table_screen || view.taken.every(Boolean);
  const seats = view.names.map((name, seat) =>
    h(
      "li",
      { is: { done: view.taken[seat] } },
      h("b", {}, name),
      t(view.taken[seat] ? "lobby.here" : "lobby.empty"),
    ),
  );
  return h(
    "div.lobby",
    {},
    section(
      t(seated ? "lobby.waiting-for-host" : "lobby.waiting"),
      invitation(session),
      h("ol.seats", {}, seats),
      view.seat === null &&
        seated &&
        button(t("lobby.start"), () => session.start(), { is: { primary: true } }),
      view.seat === null &&
        !seated &&
        h("a", { href: `/join/${view.code}`, target: "_blank" }, t("lobby.sit-here")),
    ),
  );
}
