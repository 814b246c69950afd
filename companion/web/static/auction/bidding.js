import { button, h } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { isPeeking, peekButton } from "./secrets.js";

/** @type {(view: AuctionView, power?: number) => Action | undefined} */
const bidOf = (view, power) => view.legal.find((action) => power && action.power === power);

/**
 * The cards lie face down between bids, since the one that is missing would give a sealed bid away.
 * @param {AuctionSession} session
 */
export function powerCards(session) {
  const { view, draft } = session;
  const faceUp = isPeeking() || view.hand.some((power) => bidOf(view, power));
  const card = (power) =>
    button(power, () => session.choose({ power }), {
      "data-power": power,
      "aria-pressed": String(draft?.power === power),
      disabled: !bidOf(view, power),
    });
  return h(
    "div.powers",
    { role: "group", "aria-label": t("auction.hand") },
    view.hand.map((power) => (faceUp ? card(power) : h("span.back"))),
  );
}

/**
 * What a thumb needs, kept at the foot of the screen. Choosing and confirming are two taps: a bid is final.
 * @param {AuctionSession} session
 */
export function thumbBar(session) {
  const { view, draft } = session;
  const offered = (kind) => view.legal.find((action) => action.do === kind);
  const bid = bidOf(view, draft?.power);
  const answer = (kind) => {
    const action = offered(kind);
    return action && button(t(`auction.${kind}`), () => session.act(action), { "data-answer": kind });
  };
  const confirm = button(
    bid ? t(`auction.${bid.do}`, bid) : t("auction.choose"),
    () => bid && session.act(bid),
    {
      "data-answer": "bid",
      disabled: !bid,
      is: { primary: true },
    },
  );
  return h(
    "div.thumb",
    {},
    peekButton(session),
    (offered("bid") || offered("rebid")) && confirm,
    ["usurp", "refuse", "keep"].map(answer),
  );
}

/**
 * A seat with no phone answers for its trump on the table screen. Whatever needs a secret, it does in private.
 * @param {AuctionSession} session
 */
export function screenAnswers(session) {
  const { view, voices } = session;
  const asked = view.awaited.filter((seat) => voices.includes(seat));
  if (!asked.length) return null;
  const answer = (kind) =>
    button(t(`auction.${kind}`), () => session.act({ seat: asked[0], do: kind }), { "data-answer": kind });
  const kinds = { usurp: ["usurp", "keep"], refuse: ["refuse", "keep"], rebid: ["keep"] }[view.phase] ?? [];
  return h(
    "div.banner",
    {},
    h("p", {}, t("shared.take", { players: asked.map((seat) => view.names[seat]) })),
    kinds.map(answer),
  );
}
