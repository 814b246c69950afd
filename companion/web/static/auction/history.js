import { h, section } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { treasureName } from "./treasures.js";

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
  const heads = ["#", t("auction.treasure"), ...view.names].map((head) => h("th", { scope: "col" }, head));
  return section(
    t("auction.history"),
    h(
      "table.history",
      {},
      h("thead", {}, h("tr", {}, heads)),
      h("tbody", {}, view.auctions.slice(0, view.sold).map(row)),
    ),
  );
}
