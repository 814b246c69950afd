// This module shows a game of Nim.

import { outcome } from "/static/game/ending.js";
import { button, h } from "/static/lib/dom.js";
import { t } from "/static/lib/text.js";
import { front } from "./front.js";

/** @typedef {View & { stones: number, turn: number, legal: Action[] }} NimView */

/** @param {NimView} view */
const status = (view) =>
  view.over ? outcome(view) : t("nim.turn", { player: view.names[view.turn], stones: view.stones });

/** @param {Session<NimView>} session */
function screen(session) {
  const { view } = session;
  const take = (action) => button(t("nim.take", action), () => session.act(action));
  return h(
    "div.stack",
    {},
    h("h1.status", {}, status(view)),
    h("p.stones", {}, "●".repeat(view.stones)),
    h("div.row", {}, view.legal.map(take)),
  );
}

/** @type {GamePages<NimView>} */
export const pages = {
  icon: front.icon,
  screen,
  moment: (view) => String(view.stones),
  awaited: (view) => (view.over ? [] : [view.turn]),
  spoken: ({ view }) => status(view),
  lineup: { seats: () => [2, 2], offersBots: () => true, aside: () => h("p", {}, t("nim.rules")) },
};
