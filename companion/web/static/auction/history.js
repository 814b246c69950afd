import { h, section } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { treasureName } from "./treasures.js";

function trumpsPlayed({ names }, auction) {
  return [
    auction.usurped && t("auction.usurped", { player: names[auction.dealer] }),
    auction.withdrawn && t("auction.withdrew", { player: names[auction.withdrawn.seat] }),
    auction.refused_by !== null && t("auction.refused", { player: names[auction.refused_by] }),
  ].filter(Boolean);
}

export function lastSale(view) {
  const auction = view.auctions[view.sold - 1];
  if (!auction) return null;
  const { winner, bids } = auction;
  const treasure = view.treasures[view.sold - 1];
  const sale = t("auction.sale", { player: view.names[winner], number: view.sold, power: bids[winner] });
  const worth = treasure.value !== null && t("auction.worth", treasure);
  return h("p.banner", {}, [...trumpsPlayed(view, auction), sale, worth].filter(Boolean).join(" "));
}

export function history(view) {
  const bid = (auction, seat) => h("td", { is: { won: seat === auction.winner } }, auction.bids[seat] ?? "·");
  const row = (auction, index) =>
    h(
      "tr",
      { title: trumpsPlayed(view, auction).join(" ") },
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
