// A seat's move to another device, as the rest of the table sees it.

import { button, h } from "../lib/dom.js";
import { deviceStore } from "../lib/storage.js";
import { t } from "../lib/text.js";

/** @param {Session} session */
export function seatMove(session) {
  const { view } = session;
  if (!view.seat_move) return null;
  const { seat: moving, number, bot, awaited } = view.seat_move;
  // With nobody else at the table, its screen answers for the bots.
  const voices = [...session.voices, ...awaited.filter((seat) => view.seat === null && view.bots[seat])];
  const answer = (seat, agree) => () => session.post("moves/answers", { seat, number, agree });
  const own = awaited.filter((seat) => voices.includes(seat));
  const player = view.names[moving];
  if (view.seat === moving) {
    const veto = button(t("seats.veto"), answer(moving, false), { is: { primary: true } });
    return h("div.banner.warning", {}, h("p", {}, t(bot ? "bots.yours-asked" : "seats.yours-asked")), veto);
  }
  return h(
    "div.banner.notice",
    {},
    h(
      "p",
      {},
      h("b", {}, t(bot ? "bots.asked" : "seats.asked", { player })),
      " ",
      own.length > 0 && !bot && t("seats.check", { player }),
    ),
    h(
      "div.row",
      {},
      own.map((seat) => button(t("vote.agree", { player: view.names[seat] }), answer(seat, true))),
      voices.length > 0 && button(t("motion.refuse"), answer(own[0] ?? voices[0], false)),
      !own.length && t("motion.awaited", { players: awaited.map((seat) => view.names[seat]) }),
    ),
  );
}

/**
 * It stays until it is dismissed, so that a phone that was locked at the time says it too.
 * @param {Session} session
 */
export function movedSeats(session) {
  const { view } = session;
  const key = `moves-seen:${view.id}:${view.seat}`;
  const unseen = view.moved.slice(Number(deviceStore.getItem(key)));
  if (!unseen.length) return null;
  const dismiss = () => {
    deviceStore.setItem(key, String(view.moved.length));
    session.draw();
  };
  return h(
    "div.banner.spread",
    {},
    h(
      "p",
      {},
      unseen
        .map((seat) => t(view.bots[seat] ? "bots.took-over" : "seats.moved", { player: view.names[seat] }))
        .join(" "),
    ),
    button(t("page.ok"), dismiss, { is: { minor: true } }),
  );
}
