// This module lists the auctions that are over.

import { h, section } from "/static/lib/dom.js";
import { t } from "/static/lib/text.js";
import { treasureName } from "./treasures.js";

/** The names' columns hold about this many letters together on a phone. Longer names are set upright. */
const LETTERS_ACROSS = 20;

/** @type {(view: AuctionView, index: number) => string} */
export function sale({ names, auctions }, index) {
  const { usurped, dealer, withdrawn, refused_by: refuser, bids } = auctions[index];
  const winner = Number(auctions[index].winner);
  return [
    usurped && t("auction.usurped", { player: names[dealer] }),
    withdrawn && t("auction.withdrew", { player: names[withdrawn.seat] }),
    refuser !== null && t("auction.refused", { player: names[refuser] }),
    t("auction.sale", { player: names[winner], number: index + 1, power: bids[winner] }),
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {AuctionView} view */
export const lastSale = (view) => sale(view, view.sold - 1);

/** @param {AuctionView} view */
export function history(view) {
  const bid = (auction, seat) =>
    h("td", {}, seat === auction.winner ? h("mark", {}, auction.bids[seat]) : (auction.bids[seat] ?? "·"));
  const row = (auction, index) =>
    h(
      "tr",
      { title: sale(view, index) },
      h("th", { scope: "row" }, index + 1),
      h("td", {}, treasureName(view.treasures[index])),
      view.names.map((_, seat) => bid(auction, seat)),
    );
  const head = (...content) => h("th", { scope: "col" }, content);
  const heads = [head("#"), head(t("auction.treasure")), view.names.map((name) => head(h("span", {}, name)))];
  const crowded = view.names.some((name) => name.length * view.names.length > LETTERS_ACROSS);
  return section(
    t("auction.history"),
    h(
      "table.history",
      { is: { crowded } },
      h("thead", {}, h("tr", {}, heads)),
      h("tbody", {}, view.auctions.slice(0, view.sold).map(row)),
    ),
  );
}
