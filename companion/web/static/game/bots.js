// This module marks the seats that bots play, and offers to have a bot take over a seat.

import { button, h } from "../lib/dom.js";
import { t } from "../lib/text.js";

export const BOTS = ["strong", "greedy"];

/** @type {(view: JoinInfo, seat: number) => unknown} */
export const botTag = (view, seat) => view.bots[seat] && h("span.tag", {}, t(`bots.${view.bots[seat]}`));

/**
 * Returns the buttons that hand a leaving guest's seat to a bot. That takes everyone else's consent.
 * @param {Session} session
 */
export function takeoverButtons(session) {
  const { view } = session;
  const ask = (player, seat) =>
    !view.bots[seat] &&
    button(t("bots.take-over", { player }), () => session.post("bots", { seat, bot: BOTS[0] }), {
      is: { minor: true },
    });
  return session.pages.lineup.offersBots(view) && h("div.row", {}, view.names.map(ask));
}
