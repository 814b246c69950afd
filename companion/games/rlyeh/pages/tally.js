// This module lets a dealer enter a printed treasure in private, and everyone check them all at the end
// (R16).

import { button, h, section } from "/static/lib/dom.js";
import { t, words } from "/static/lib/text.js";
import { picker } from "/static/parts/picker.js";
import { treasureName } from "./treasures.js";

/** @type {(session: AuctionSession, view: AuctionView) => unknown} */
export function entries(session, view) {
  const { draft } = session;
  const open = view.legal.filter((action) => action.do === "enter");
  const numbers = [...new Set(open.map((action) => action.auction))];
  const confirm = view.legal.find((action) => action.do === "confirm");
  const flaw = view.flaw && h("p.banner.warning", {}, words(view.flaw));
  if (!numbers.length) return flaw;
  const entry = (auction) =>
    button(
      `${auction}. ${treasureName(view.treasures[auction - 1])}`,
      () => session.choose({ auction, lasting: true }),
      {
        "data-harmless": "",
        "data-entry": auction,
        "aria-pressed": String(draft?.auction === auction),
      },
    );
  const card = (action) =>
    button(treasureName(action), () => session.act(action), {
      "data-treasure": `${action.tier}-${action.value}`,
    });
  const column = (tier) =>
    h("div.stack", {}, open.filter((it) => it.auction === draft.auction && it.tier === tier).map(card));
  return section(
    t(view.phase === "tally" ? "tally.check" : "tally.enter"),
    h("div.entries", {}, numbers.map(entry)),
    draft?.auction &&
      picker(
        t("tally.which", draft),
        () => session.choose(null),
        h("div.tiers", {}, Object.keys(view.tiers).map(column)),
      ),
    flaw,
    // Its key makes it another button once anyone has changed the list.
    confirm &&
      button(t("tally.confirm"), () => session.act(confirm), {
        is: { primary: true },
        "data-key": JSON.stringify(view.treasures),
      }),
  );
}
