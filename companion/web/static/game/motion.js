// This module asks the table for its consent to a proposal, such as a take-back.

import { button, h } from "../lib/dom.js";
import { t, words } from "../lib/text.js";

/**
 * Shows the proposal that is before the table, if there is one.
 * @param {Session} session
 */
export function motion(session) {
  const { view, controlledSeats } = session;
  if (!view.motion) return null;
  const { seat: proposer, do: kind, events, agreed } = view.motion;
  const consent = (seat, agree) => () => session.move({ seat, do: "consent", agree });
  const awaited = [...view.names.keys()].filter((seat) => !agreed.includes(seat));
  const own = awaited.filter((seat) => controlledSeats.includes(seat));
  return h(
    "div.banner.notice",
    {},
    h(
      "p",
      {},
      h(
        "b",
        {},
        t(kind === "take-back" ? "motion.take-back" : "motion.proposes", { player: view.names[proposer] }),
      ),
      " ",
      events.map(words).join(" "),
    ),
    h(
      "div.row",
      {},
      own.map((seat) => button(t("vote.agree", { player: view.names[seat] }), consent(seat, true))),
      controlledSeats.length > 0 &&
        button(
          t(own.length ? "motion.refuse" : "motion.withdraw"),
          consent(own[0] ?? controlledSeats[0], false),
        ),
      !own.length && t("motion.awaited", { players: awaited.map((seat) => view.names[seat]) }),
    ),
  );
}
