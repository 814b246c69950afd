// The buttons with which a table begins to put its game right.

import { button, h } from "/static/lib/dom.js";
import { t, words } from "/static/lib/text.js";
import { correctButton } from "./correcting.js";
import { ruled, whyPlayHasStopped } from "./refusals.js";

/** @param {WizardView} view */
export const whyNotToPropose = (view) => view.motion && t("amend.motion-open");

/** @param {WizardSession} session */
export function amendButtons(session) {
  const { view, seats, proposer, draft } = session;
  if (!seats.length) return h("div");
  const { own, event } = view.take_back ?? {};
  const refusal = view.take_back_refusal;
  const takeBack = () =>
    session.move({ seat: seats.find((seat) => seat === own) ?? proposer, do: "take-back" });
  return h(
    "div.row",
    {},
    button(t("motion.ask-to-take-back"), takeBack, {
      title: event && words(event),
      unavailable: refusal ? ruled(refusal.rule, refusal.key, refusal.params) : whyNotToPropose(view),
      is: { minor: true },
    }),
    correctButton(session, whyPlayHasStopped(view) || (draft?.cards && t("turn.finish-first"))),
  );
}

/** @param {WizardSession} session */
export function allowButton(session) {
  const { view, seats, refused } = session;
  if (!refused || !seats.includes(refused.seat)) return null;
  const ask = () => session.move({ seat: refused.seat, do: "allow", action: refused });
  return h(
    "div.row.allow",
    {},
    button(t("motion.ask-to-allow"), ask, { unavailable: whyNotToPropose(view) }),
  );
}
