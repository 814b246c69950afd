// The cards in a player's hand, and the spells with their texts.

import { button, h, section } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { cardPicture, faceName } from "./cards.js";
import { advance } from "./guide.js";
import { whyNotToPlace, whyNotToPlay } from "./refusals.js";
import { spellOffer } from "./spells.js";

/** @param {WizardSession} session */
export function hand(session) {
  const { view, draft } = session;
  if (!view.hands || view.seat === null) return null;
  const faces = view.hands[view.seat];
  const unavailable = whyNotToPlay(session);
  const against = unavailable ? null : whyNotToPlace(view);
  const card = (face, index) =>
    button(cardPicture({ face }), () => advance(session, { do: "place", face, against }), {
      "aria-label": faceName(face),
      "aria-pressed": String(draft?.do === "place" && index === faces.indexOf(draft.face)),
      unavailable,
    });
  return h("div.hand", { role: "group", "aria-label": t("turn.hand") }, faces.map(card));
}

/** @param {WizardView} view */
export const market = (view) =>
  (view.hands || view.spell_auction) &&
  view.market.length > 0 &&
  section(
    t("turn.market"),
    view.market.map((spell) => h("div.offer", {}, spellOffer(view, spell))),
  );

/** @param {WizardView} view */
export const spellBook = (view) =>
  h(
    "details.panel.rules",
    {},
    h("summary", {}, t("turn.how")),
    h("p", {}, t("turn.rules")),
    Object.keys(view.spells).map((spell) => h("div.offer", {}, spellOffer(view, spell))),
  );
