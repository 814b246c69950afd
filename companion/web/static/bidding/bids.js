// Making a bid, and showing one. Choosing and confirming are two taps, since a bid is final.

import { button, h } from "../lib/dom.js";
import { t } from "../lib/text.js";

/** @typedef {(amount: number) => Action | undefined} Offer the action that bids this, if there is one now */

/** @type {(session: Session<any>, label: string, amounts: number[], offer: Offer) => Element} */
export function bidCards(session, label, amounts, offer) {
  const card = (amount) =>
    button(amount, () => session.choose({ amount }), {
      "data-amount": amount,
      "aria-pressed": String(session.draft?.amount === amount),
      disabled: !offer(amount),
    });
  return h("div.amounts", { role: "group", "aria-label": label }, amounts.map(card));
}

/** @type {(session: Session<any>, offer: Offer) => Element} */
export function confirmButton(session, offer) {
  const amount = session.draft?.amount;
  const bid = amount === undefined ? undefined : offer(amount);
  return button(
    bid ? t(`auction.${bid.do}`, { amount }) : t("auction.choose"),
    () => bid && session.act(bid),
    {
      "data-answer": "bid",
      disabled: !bid,
      is: { primary: true },
    },
  );
}

/** @type {(sale: SealedBids, seat: number, leading?: boolean) => Element} */
export function bidChip(sale, seat, leading = false) {
  if (sale.bids[seat] !== null) return h("b.bid", { is: { leading } }, sale.bids[seat]);
  const sealed = sale.has_bid[seat];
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

/** @type {<Sale extends SealedBids>(sale: Sale, own: number | null) => Sale} */
export const withoutOwnBid = (sale, own) => ({
  ...sale,
  bids: sale.bids.map((bid, seat) => (seat === own && seat !== sale.dealer ? null : bid)),
});
