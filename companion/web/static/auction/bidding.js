import { button, h } from "../lib/dom.js";
import { t } from "../lib/text.js";

/** The seat's power cards, and whichever question its trump is being asked. */
export function bidding(session) {
  const { view, draft } = session;
  const offered = (kind) => view.legal.find((action) => action.do === kind);
  const actionFor = (power) => view.legal.find((action) => action.power === power);
  const bid = draft?.power && actionFor(draft.power);
  const card = (power) =>
    button(power, () => session.choose({ power }), {
      "data-power": power,
      "aria-pressed": String(bid?.power === power),
      disabled: !actionFor(power),
    });
  const answer = (kind) =>
    offered(kind) && button(t(`auction.${kind}`), () => session.act(offered(kind)), { "data-answer": kind });
  // Choosing and confirming are two taps, since a bid is final.
  const confirm = button(bid ? t(`auction.${bid.do}`, bid) : t("auction.choose"), () => session.act(bid), {
    "data-answer": "bid",
    disabled: !bid,
    is: { primary: true },
  });
  return h(
    "div.bidding",
    {},
    h("div.powers", { role: "group", "aria-label": t("auction.hand") }, view.hand.map(card)),
    h(
      "div.row",
      {},
      (offered("bid") || offered("rebid")) && confirm,
      ["usurp", "refuse", "keep"].map(answer),
    ),
  );
}
