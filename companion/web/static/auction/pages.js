import { attachPeeking } from "../bidding/peek.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { TRUMPS, trumpEntry } from "./players.js";
import { attachReveal } from "./reveal.js";
import { auctionScreen, spoken } from "./screen.js";

/** @type {GamePages<AuctionView>} */
export const pages = {
  screen: auctionScreen,
  moment: (view) => [view.started, view.sold, view.phase].join(),
  awaited: (view) => view.awaited,
  spoken,
  attach(session) {
    attachPeeking(session);
    return attachReveal(session);
  },
  lineup: {
    seats: () => [3, 5],
    hasLeader: false,
    setting: (view) =>
      view.mode === "dealt"
        ? null
        : {
            key: "trumps",
            label: "lobby.trump",
            chosen: view.trumps.map(({ trump }) => trump),
            options: TRUMPS.map((trump) => [trump, t(`trump.${trump}`)]),
            needed: "text",
          },
    aside: (view) =>
      h(
        "div.stack",
        {},
        h("p", {}, t("auction.rules")),
        view.mode === "printed" && view.seat === null && h("p.banner", {}, t("lobby.set-trumps")),
        h("ul.trumps", {}, TRUMPS.map(trumpEntry)),
      ),
  },
};
