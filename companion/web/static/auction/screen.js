import { h, section } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { outcome } from "../parts/ending.js";
import { bidding } from "./bidding.js";
import { history, lastSale } from "./history.js";
import { entries } from "./tally.js";
import { treasureName, treasures } from "./treasures.js";

export function auctionScreen(session) {
  const { view } = session;
  const selling = !view.over && view.phase !== "tally";
  return h(
    "div.auction",
    {},
    h("h1.status", { is: { yours: view.awaited.includes(view.seat), over: view.over } }, status(view)),
    h(
      "div.stack",
      {},
      h("div", {}, selling && lastSale(view)),
      h("div", {}, selling && treasures(view)),
      h("div", {}, selling && view.seat !== null && bidding(session)),
      h("div", {}, view.mode === "printed" && !view.over && entries(session)),
      players(view, selling),
    ),
    h(
      "div.stack",
      {},
      view.set_aside &&
        section(t("auction.set-aside"), h("p", {}, view.set_aside.map(treasureName).join(" · "))),
      view.sold > 0 && history(view),
    ),
  );
}

function status(view) {
  if (view.over) return outcome(view);
  if (view.awaited.includes(view.seat)) {
    // The bid to beat: the leading one once it is shown, and until then the dealer's.
    const { bids, leader, dealer } = view.auctions.at(-1);
    return t(`auction.your-${view.phase}`, {
      player: view.names[leader ?? dealer],
      power: bids[leader ?? dealer],
    });
  }
  return t(`awaiting.${view.phase}`, { players: view.awaited.map((seat) => view.names[seat]) });
}

function players(view, selling) {
  const auction = view.auctions.at(-1);
  const row = (name, seat) => {
    const { trump, spent } = view.trumps[seat];
    const score = view.scores[seat];
    return h(
      "li",
      { is: { current: view.awaited.includes(seat) || view.winners.includes(seat) } },
      h("img.icon", { src: `/art/trump-${trump}.svg`, alt: "", is: { spent } }),
      h(
        "span.about",
        {},
        h("b", {}, name, selling && seat === view.dealer && h("span.tag", {}, t("auction.dealer"))),
        h(
          "small",
          {},
          t(spent ? "auction.spent" : "auction.trump", {
            trump: t(`trump.${trump}`),
            text: t(`trump-text.${trump}`),
          }),
        ),
      ),
      score !== null && h("span.score", {}, h("small", {}, t("auction.score")), h("b", {}, score)),
      selling && bidChip(auction, seat),
    );
  };
  const reversed = view.winners.length > 0 && view.scores.every((score) => score < 0);
  return [reversed && h("p.banner", {}, t("auction.reversed")), h("ul.bidders", {}, view.names.map(row))];
}

function bidChip(auction, seat) {
  const power = auction.bids[seat];
  if (power !== null) return h("b.bid", { is: { leading: auction.leader === seat } }, power);
  const sealed = auction.has_bid[seat];
  return h(
    "b.bid",
    {
      is: { sealed, none: !sealed },
      role: "img",
      "aria-label": t(sealed ? "auction.sealed" : "auction.no-bid"),
    },
    sealed && "✓",
  );
}
