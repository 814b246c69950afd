// This module shows the end of the game: the auctions are revealed one at a time, with the scores as they
// stood.

import { outcome } from "/static/game/ending.js";
import { button, h } from "/static/lib/dom.js";
import { tabStore } from "/static/lib/storage.js";
import { t } from "/static/lib/text.js";
import { sale } from "./history.js";
import { treasureCard } from "./treasures.js";

const STEP_MS = 3500;
/** At this step a phone keeps the result back, so as not to spoil it for those who watch the table screen. */
const WITHHELD = -1;

/** @type {number | null} This is the auction being revealed. Past the last come the closing scenes. */
let step = null;
let playing = false;
let timer;

/** @param {AuctionView} view */
const playedOut = (view) => view.over && !view.ended_by;

/** @param {AuctionView} view */
const closingScenes = (view) =>
  view.scores.every((score) => Number(score) < 0) ? ["seeming", "sunk", "reversed"] : ["won"];

/** @param {AuctionSession} session */
export function attachReveal(session) {
  step = null;
  session.signal.addEventListener("abort", () => clearTimeout(timer));
  // A page that saw the game in play owes its ending, also after a reload or a while as the shared device.
  return (_, view) => {
    if (!view.over) {
      clearTimeout(timer); // a restored backup can reopen a game
      step = null;
      return keepPlace(
        view,
        view.seat === null ? { step: 0, playing: true } : { step: WITHHELD, playing: false },
      );
    }
    const place = JSON.parse(tabStore.getItem(placeKey(view)) ?? "null");
    if (step === null && place && place.step !== null && playedOut(view))
      goTo(session, place.step, place.playing);
  };
}

/** @param {AuctionView} view */
const placeKey = (view) => `reveal-place:${view.id}:${view.seat === null ? "table" : "phone"}`;

/** @type {(view: AuctionView, place: { step: number | null, playing: boolean }) => void} */
const keepPlace = (view, place) => tabStore.setItem(placeKey(view), JSON.stringify(place));

/** @type {(session: AuctionSession, next: number | null, play?: boolean) => void} */
function goTo(session, next, play = playing) {
  const last = session.view.sold + closingScenes(session.view).length - 1;
  step = next;
  playing = play && next !== null && next < last;
  keepPlace(session.view, { step, playing });
  clearTimeout(timer);
  if (playing) timer = setTimeout(() => goTo(session, Number(next) + 1), STEP_MS);
  session.draw();
}

/** @param {AuctionSession} session */
export const replayButton = (session) =>
  playedOut(session.view) && button(t("reveal.again"), () => goTo(session, 0, true));

export const revealStep = () => step;

/** @param {AuctionView} view */
export const revealSpoken = (view) => (step === null ? null : caption(view, step));

/** @type {(view: AuctionView, at: number) => string} */
export function caption(view, at) {
  if (at === WITHHELD) return t("reveal.watch");
  if (at < view.sold) return `${sale(view, at)} ${t("auction.worth", view.treasures[at])}`;
  const scene = closingScenes(view)[at - view.sold];
  const top = Math.max(...view.scores.map(Number));
  const players = view.names.filter((_, seat) => view.scores[seat] === top);
  if (scene === "seeming") return t("reveal.seeming", { players, score: top });
  if (scene === "sunk") return t("reveal.sunk");
  return scene === "reversed" ? `${t("auction.reversed")} ${outcome(view)}` : outcome(view);
}

/** @param {AuctionSession} session */
export function reveal(session) {
  const { view } = session;
  if (step === null) return null;
  const at = step;
  const finish = button(t("reveal.skip"), () => goTo(session, null));
  if (at === WITHHELD) {
    const here = button(t("reveal.here"), () => goTo(session, 0, true));
    return h("section.cover", {}, h("h1", {}, caption(view, at)), here, finish);
  }
  const scenes = closingScenes(view);
  const scene = scenes[at - view.sold];
  const ended = scene === scenes.at(-1);
  const noMore = ended && t("reveal.at-end");
  return h(
    "div.reveal",
    { "data-scene": scene ?? "auction" },
    h("h1.status", { is: { over: ended } }, caption(view, at)),
    h("div.stage", { "data-key": at }, scene ? emblem(scene) : revealedTreasure(view, at)),
    standings(view, Math.min(at, view.sold - 1), scene),
    h(
      "div.row",
      {},
      control("reveal.back", () => goTo(session, at - 1, false), at === 0 && t("reveal.at-start")),
      control(playing ? "reveal.pause" : "reveal.play", () => goTo(session, at, !playing), noMore),
      control("reveal.next", () => goTo(session, at + 1), noMore, !ended),
      ended ? button(t("reveal.table"), () => goTo(session, null), { is: { primary: true } }) : finish,
    ),
  );
}

const control = (key, onclick, unavailable, primary = false) =>
  button(t(key), onclick, { unavailable, "data-harmless": "", is: { primary } });

const emblem = (scene) =>
  h("img", {
    src: `/art/${scene === "won" || scene === "seeming" ? "tier-shallow" : "tier-deep"}.svg`,
    alt: "",
  });

/** @type {(view: AuctionView, index: number) => Element} */
const revealedTreasure = (view, index) =>
  treasureCard(view.treasures[index], t("auction.on-sale", { number: index + 1, count: view.sold }));

/** @type {(view: AuctionView, index: number, scene?: string) => Element} */
function standings(view, index, scene) {
  const running = view.running_scores ?? [];
  const scores = running[index];
  const { bids, winner } = view.auctions[index];
  const sign = scene === "reversed" ? -1 : 1;
  // Rows keep their place in the page and are moved by their class, so that overtaking can be seen.
  const order = [...scores.keys()].sort((a, b) => sign * (scores[b] - scores[a]));
  const row = (name, seat) => {
    const change = scores[seat] - (running[index - 1]?.[seat] ?? 0);
    const wins = ["won", "reversed"].includes(String(scene)) && view.winners.includes(seat);
    return h(
      `li.place-${order.indexOf(seat)}`,
      { is: { current: wins || (!scene && seat === winner) } },
      h("b.about", {}, name),
      wins && h("span.tag.strong", {}, t("reveal.winner")),
      !scene && h("b.bid", { is: { leading: seat === winner } }, bids[seat]),
      !scene && h("span.change", {}, change < 0 ? change : `+${change}`),
      h("b.total", {}, scores[seat]),
    );
  };
  return h("ul.standings", { "aria-label": t("reveal.scores") }, view.names.map(row));
}
