// What a bidder keeps from the neighbours.

import { withoutOwnBid } from "../bidding/bids.js";
import { HIDDEN, isPeeking } from "../bidding/peek.js";
import { t } from "../lib/text.js";
import { setAside, treasureName } from "./treasures.js";

/** @param {AuctionView} view */
export const hasSecrets = (view) => view.seat !== null && !view.over && view.phase !== "tally";

/**
 * The view as a neighbour may see it.
 * @param {AuctionView} view
 * @returns {AuctionView}
 */
export function discreet(view) {
  if (isPeeking() || !hasSecrets(view)) return view;
  const hidden = (treasure) => ({ tier: view.mode === "dealt" ? treasure.tier : null, value: HIDDEN });
  const isPublic = (index) => view.mode === "dealt" && index === view.treasures.length - 1;
  return {
    ...view,
    treasures: view.treasures.map((it, index) => (it.value === null || isPublic(index) ? it : hidden(it))),
    auctions: view.auctions.map((auction) => withoutOwnSealedBid(auction, view.seat)),
    set_aside: view.set_aside?.map(hidden) ?? null,
    scores: view.scores.map((_, seat) => (seat === view.seat ? HIDDEN : null)),
  };
}

/** @type {(auction: Auction, own: number | null) => Auction} */
function withoutOwnSealedBid(auction, own) {
  const shown = [auction.winner, auction.leader].includes(own) || !auction.bids.includes(null);
  return shown ? auction : withoutOwnBid(auction, own);
}

/** @param {AuctionView} view */
export function secretsInWords(view) {
  const onSale = view.treasures[view.sold];
  const score = view.scores[Number(view.seat)];
  const known = view.treasures
    .slice(0, view.sold)
    .flatMap((it, index) => (it.value === null ? [] : [`${index + 1}: ${treasureName(it)}`]));
  return [
    onSale.value !== null && t("auction.worth", onSale),
    score !== null && t("auction.your-score", { score }),
    view.set_aside && setAside(view.set_aside),
    `${t("auction.hand")}: ${view.hand.join(", ")}.`,
    known.length > 0 && `${t("auction.history")}: ${known.join(", ")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}
