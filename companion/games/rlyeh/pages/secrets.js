// This module hides from the neighbours what only a bidder may know.

import { withoutOwnBid } from "/static/bidding/bids.js";
import { HIDDEN, isPeeking } from "/static/bidding/peek.js";
import { t } from "/static/lib/text.js";
import { setAside, treasureName } from "./treasures.js";

export const SEVENTEEN = 17;

/** @param {AuctionView} view */
export const hasSecrets = (view) => view.seat !== null && !view.over;

/**
 * Returns the view as a neighbour may see it, unless its player is peeking.
 * @param {AuctionView} view
 * @returns {AuctionView}
 */
export function withoutSecrets(view) {
  if (isPeeking() || !hasSecrets(view)) return view;
  const auctions = view.auctions.map((it, index) =>
    showsOwnBid(view, index) ? it : withoutOwnBid(it, view.seat),
  );
  // At the tally the treasures lie face up, and the scores follow from them.
  if (view.phase === "tally") return { ...view, auctions };
  const hidden = (treasure) => ({ tier: view.mode === "dealt" ? treasure.tier : null, value: HIDDEN });
  const isPublic = (index) => view.mode === "dealt" && index === view.treasures.length - 1;
  const own = Number(view.seat);
  const sealedSeventeen =
    view.phase === "sealed" && own !== view.dealer && view.auctions[view.sold].bids[own] === SEVENTEEN;
  return {
    ...view,
    auctions,
    treasures: view.treasures.map((it, index) => (it.value === null || isPublic(index) ? it : hidden(it))),
    trumps: view.trumps.map((it, seat) => (seat === own && sealedSeventeen ? { ...it, spent: false } : it)),
    set_aside: view.set_aside?.map(hidden) ?? null,
    scores: view.scores.map((_, seat) => (seat === own ? HIDDEN : null)),
  };
}

/**
 * Returns true if everyone can see this seat's sealed bid in an auction (R7, R14, R15).
 * @type {(view: AuctionView, index: number) => boolean}
 */
function showsOwnBid({ auctions, house, seat, sold }, index) {
  const { winner, leader, refused_by: refuser, has_bid: hasBid } = auctions[index];
  const allShown = house.reveal === "all" && hasBid.every(Boolean) && index >= sold - 1;
  return allShown || [winner, leader, refuser].includes(seat);
}

/** @param {AuctionView} view */
export function secretsInWords(view) {
  const own = Number(view.seat);
  const onSale = view.treasures[view.sold];
  const bids = view.auctions.flatMap(({ bids }) => bids[own] ?? []);
  const known = view.treasures
    .slice(0, view.sold)
    .flatMap((it, index) => (it.value === null ? [] : [`${index + 1}: ${treasureName(it)}`]));
  return [
    onSale && onSale.value !== null && t("auction.worth", onSale),
    view.scores[own] !== null && t("auction.your-score", { score: view.scores[own] }),
    view.set_aside && setAside(view.set_aside),
    view.hand.length > 0 && `${t("auction.hand")}: ${view.hand.join(", ")}.`,
    bids.length > 0 && `${t("auction.your-bids")}: ${bids.join(", ")}.`,
    known.length > 0 && `${t("auction.history")}: ${known.join(", ")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}
