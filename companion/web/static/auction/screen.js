import { outcome } from "../game/ending.js";
import { h, section } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { powerCards, screenAnswers, thumbBar } from "./bidding.js";
import { history, lastSale } from "./history.js";
import { players } from "./players.js";
import { replayButton, reveal, revealSpoken } from "./reveal.js";
import { discreet, hasSecrets } from "./secrets.js";
import { entries } from "./tally.js";
import { treasureName, treasures } from "./treasures.js";

/** @param {AuctionSession} session */
export function auctionScreen(session) {
  const view = discreet(session.view);
  const selling = !view.over && view.phase !== "tally";
  const yours = view.seat !== null && view.awaited.includes(view.seat);
  const reversed = view.winners.length > 0 && view.scores.every((score) => Number(score) < 0);
  return (
    reveal(session) ??
    h(
      "div.auction",
      {},
      h("h1.status", { is: { yours, over: view.over } }, status(view)),
      h(
        "div.stack",
        {},
        h("div", {}, selling && treasures(view)),
        h("div", {}, selling && view.seat !== null && powerCards(session)),
        h("div", {}, view.seat === null && screenAnswers(session)),
        h("div", {}, selling && view.sold > 0 && h("p.banner", {}, lastSale(view))),
        h("div", {}, view.mode === "printed" && !view.over && entries(session, view)),
        h("div", {}, reversed && h("p.banner", {}, t("auction.reversed"))),
        players(session, view, selling),
      ),
      h(
        "div.stack",
        {},
        view.set_aside &&
          section(t("auction.set-aside"), h("p", {}, view.set_aside.map(treasureName).join(" · "))),
        view.sold > 0 && history(view),
        replayButton(session),
        !view.over &&
          h("details.panel.rules", {}, h("summary", {}, t("auction.how")), h("p", {}, t("auction.rules"))),
      ),
      hasSecrets(view) && thumbBar(session),
    )
  );
}

/** @param {AuctionSession} session */
export function spoken({ view }) {
  const justSold = view.sold > 0 && ["usurp", "open"].includes(view.phase);
  return revealSpoken(view) ?? [justSold ? lastSale(view) : "", status(view)].join(" ");
}

/** @param {AuctionView} view */
function status(view) {
  if (view.over) return outcome(view);
  if (view.seat !== null && view.awaited.includes(view.seat)) {
    // The bid to beat: the leading one once it is shown, and until then the dealer's.
    const { bids, leader, dealer } = view.auctions[view.auctions.length - 1];
    return t(`auction.your-${view.phase}`, {
      player: view.names[leader ?? dealer],
      power: bids[leader ?? dealer],
    });
  }
  return t(`awaiting.${view.phase}`, { players: view.awaited.map((seat) => view.names[seat]) });
}
