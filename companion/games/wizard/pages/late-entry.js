// This module lets a player add a purchase, a Boost or a Ban to a turn that has passed by itself.

import { button, h } from "/static/lib/dom.js";
import { t } from "/static/lib/text.js";
import { picker } from "/static/parts/picker.js";
import { spellOf, spellOffer } from "./spells.js";

/** @param {WizardSession} session */
export function lateButtons(session) {
  const { view, playingSeats, draft } = session;
  const open = ({ seat, round }) =>
    button(
      t(seat === view.seat ? "late.open-own" : "late.open", { player: view.names[seat] }),
      // It lasts, since the others play on while this player chooses.
      () => session.choose({ do: "late", seat, round, lasting: true }),
      { unavailable: draft && t("turn.finish-first"), "data-harmless": "", is: { minor: true } },
    );
  return h(
    "div.row",
    {},
    view.late.filter(({ seat, actions }) => playingSeats.includes(seat) && actions.length).map(open),
  );
}

/** @param {WizardSession} session */
export function lateQuestion(session) {
  const { view, draft } = session;
  const { actions = [] } = view.late.find((it) => it.seat === draft.seat && it.round === draft.round) ?? {};
  const choice = (action) => {
    const { emblem, name } = spellOf(view, action.spell);
    const label =
      action.do === "buy"
        ? spellOffer(view, action.spell, t("late.buy", { spell: name }))
        : [emblem, h("b.about", {}, t("turn.cast", { spell: name }))];
    return button(label, () => session.post("actions?turn=last", action, "late"), {
      "data-choice": `${action.do}-${action.spell}`,
    });
  };
  const castsFirst = [...actions].sort((a, b) => Number(a.do === "buy") - Number(b.do === "buy"));
  return picker(
    t("late.title", { player: view.names[draft.seat], round: draft.round }),
    () => session.choose(null),
    actions.length ? h("div.choices.spell", {}, castsFirst.map(choice)) : h("p", {}, t("late.too-late")),
  );
}
