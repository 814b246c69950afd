// This module lays out the auction game's screen, for a phone or for the table.

import { outcome } from "/static/game/ending.js";
import { h } from "/static/lib/dom.js";
import { t } from "/static/lib/text.js";
import { bottomBar, powerCards, screenAnswers } from "./bidding.js";
import { history, lastSale } from "./history.js";
import { players } from "./players.js";
import { replayButton, reveal, revealSpoken } from "./reveal.js";
import { hasSecrets, withoutSecrets } from "./secrets.js";
import { entries } from "./tally.js";
import { setAside, treasures } from "./treasures.js";

/** @param {AuctionSession} session */
export const auctionScreen = (session) => reveal(session) ?? table(session, withoutSecrets(session.view));

/** @type {(session: AuctionSession, view: AuctionView) => Element} */
function table(session, view) {
  const selling = !view.over && view.phase !== "tally";
  const seated = view.seat !== null;
  const yours = view.seat !== null && view.awaited.includes(view.seat);
  const reversed = view.winners.length > 0 && view.scores.every((score) => Number(score) < 0);
  const bidders = players(session, view, selling);
  const past = h("div.stack", {}, view.sold > 0 && history(view), replayButton(session));
  // A phone has one column, in which the players matter before the past. A television has room for both.
  const [first, second] = seated ? [bidders, past] : [past, bidders];
  return h(
    "div.auction",
    {},
    h("h1.status", { is: { yours, over: view.over } }, status(view)),
    h(
      "div.stack",
      {},
      h("div", {}, selling && treasures(view)),
      h("div.own", {}, selling && ownScore(view), view.set_aside && h("p", {}, setAside(view.set_aside))),
      h("div", {}, selling && seated && powerCards(session, view)),
      h("div", {}, !seated && screenAnswers(session)),
      h("div", {}, selling && view.sold > 0 && h("p.banner", {}, lastSale(view))),
      h("div", {}, view.mode === "printed" && !view.over && entries(session, view)),
      h("div", {}, reversed && h("p.banner", {}, t("auction.reversed"))),
      first,
    ),
    h("div.stack", {}, second, !view.over && howToPlay()),
    hasSecrets(view) && bottomBar(session),
  );
}

/**
 * Returns the player's own score. It stands beside the treasure, so that one hold shows both.
 * @param {AuctionView} view
 */
function ownScore({ seat, scores }) {
  return (
    seat !== null && scores[seat] !== null && h("p", {}, t("auction.your-score", { score: scores[seat] }))
  );
}

const howToPlay = () =>
  h("details.panel.rules", {}, h("summary", {}, t("auction.how")), h("p", {}, t("auction.rules")));

/** @param {AuctionSession} session */
export function spoken({ view, speech }) {
  if (speech?.isAudible) return "";
  const justSold = view.sold > 0 && ["usurp", "open"].includes(view.phase);
  return revealSpoken(view) ?? [justSold ? lastSale(view) : "", status(view)].join(" ");
}

/** @param {AuctionView} view */
function status(view) {
  if (view.over) return outcome(view);
  if (view.seat !== null && view.awaited.includes(view.seat)) {
    if (view.phase === "open" && view.mode === "printed") return t("auction.your-open-printed");
    // The bid to beat: the leading one once it is shown, and until then the dealer's.
    const { bids, leader, dealer } = view.auctions[view.auctions.length - 1];
    return t(view.phase === "sealed" ? "bidding.your-sealed" : `auction.your-${view.phase}`, {
      player: view.names[leader ?? dealer],
      power: bids[leader ?? dealer],
    });
  }
  return t(`awaiting.${view.phase}`, { players: view.awaited.map((seat) => view.names[seat]) });
}
