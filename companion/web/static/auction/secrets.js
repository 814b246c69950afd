// A seat's secrets are in the page only while a finger, or a key, is held down.

import { announce } from "../lib/announce.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { setAside, treasureName } from "./treasures.js";

const HIDDEN = "••";
const HOLD_KEYS = [" ", "Enter"];

let peeking = false;

/** @param {AuctionView} view */
export const hasSecrets = (view) => view.seat !== null && !view.over && view.phase !== "tally";

export const isPeeking = () => peeking;

/** @type {(session: AuctionSession, on: boolean) => void} */
function peek(session, on) {
  if (peeking === on) return;
  peeking = on;
  session.draw();
}

/** @param {AuctionSession} session */
export function attachPeeking(session) {
  peeking = false;
  // On the window, since a finger may be lifted anywhere, or the page be left with one still down.
  for (const type of ["pointerup", "pointercancel", "keyup", "blur", "visibilitychange"])
    addEventListener(type, () => peek(session, false), { signal: session.signal, capture: type !== "blur" });
}

/** @param {AuctionSession} session */
export const peekButton = (session) =>
  h(
    "button.peek",
    {
      type: "button",
      is: { held: peeking },
      onpointerdown: () => peek(session, true),
      onkeydown: ({ key }) => HOLD_KEYS.includes(key) && peek(session, true),
      oncontextmenu: (event) => event.preventDefault(),
      // A screen reader cannot hold a button down, so it is told instead.
      onclick: () => announce(inWords(session.view)),
    },
    t("auction.peek"),
  );

/**
 * The view as a neighbour may see it.
 * @param {AuctionView} view
 * @returns {AuctionView}
 */
export function discreet(view) {
  if (peeking || !hasSecrets(view)) return view;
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
  const shown =
    [auction.dealer, auction.winner, auction.leader].includes(own) || !auction.bids.includes(null);
  return shown ? auction : { ...auction, bids: auction.bids.map((bid, seat) => (seat === own ? null : bid)) };
}

/** @param {AuctionView} view */
function inWords(view) {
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
