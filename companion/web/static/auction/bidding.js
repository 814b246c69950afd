import { bidCards, confirmButton } from "../bidding/bids.js";
import { isPeeking, peekButton } from "../bidding/peek.js";
import { button, h } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { secretsInWords } from "./secrets.js";

/** @param {AuctionView} view */
const offer = (view) => (power) => view.legal.find((action) => action.power === power);

/**
 * The cards lie face down between bids, since the one that is missing would give a sealed bid away.
 * @param {AuctionSession} session
 */
export function powerCards(session) {
  const { view } = session;
  if (isPeeking() || view.hand.some(offer(view)))
    return bidCards(session, t("auction.hand"), view.hand, offer(view));
  return h(
    "div.amounts",
    {},
    view.hand.map(() => h("span.back")),
  );
}

/**
 * What a thumb needs, kept at the foot of the screen.
 * @param {AuctionSession} session
 */
export function thumbBar(session) {
  const { view } = session;
  const answer = (action) =>
    ["usurp", "refuse", "keep"].includes(action.do) &&
    button(t(`auction.${action.do}`), () => session.act(action), { "data-answer": action.do });
  return h(
    "div.thumb",
    {},
    peekButton(session, () => secretsInWords(view)),
    view.hand.some(offer(view)) && confirmButton(session, offer(view)),
    view.legal.map(answer),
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
