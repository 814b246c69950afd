// This module puts the auction game's public view into the remarks that the table screen speaks.

import { outcome } from "/static/game/ending.js";
import { t } from "/static/lib/text.js";
import { lastSale } from "./history.js";
import { caption, revealStep } from "./reveal.js";

/** @type {Narrator<AuctionView>} */
export function narrate(view) {
  if (view.over) return [ending(view)];
  const justSold = view.sold > 0 && ["usurp", "open", "tally"].includes(view.phase);
  return [...(justSold ? [lastSale(view)] : []), awaited(view)].map((text) => ({
    text,
    occasion: view.sold,
  }));
}

/**
 * Says who is to act. It names nobody where several are, or it would be said again as each of them did.
 * @param {AuctionView} view
 */
function awaited({ phase, awaited, names, auctions, sold }) {
  if (phase === "tally") return t("auction.your-tally");
  if (phase !== "sealed") return t(`awaiting.${phase}`, { players: awaited.map((seat) => names[seat]) });
  const { dealer, bids } = auctions[sold];
  return t("speech.opening-bid", { player: names[dealer], power: bids[dealer] });
}

/**
 * Keeps step with the reveal, so that the winner is not named before the screen shows who it is.
 * @type {(view: AuctionView) => Remark}
 */
function ending(view) {
  const step = revealStep();
  if (step === null) return { text: outcome(view) };
  if (step >= view.sold) return { text: caption(view, step) };
  const [{ bids, winner }, { value }] = [view.auctions[step], view.treasures[step]];
  const params = { player: view.names[Number(winner)], power: bids[Number(winner)], value };
  return { text: t("speech.revealed", params), occasion: step };
}
