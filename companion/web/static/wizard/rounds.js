// The last call before a round is judged, the rulings, and what each player takes for the next.

import { button, h, section } from "../lib/dom.js";
import { t, words } from "../lib/text.js";
import { mana } from "./spells.js";

/** @param {WizardView} view */
export const lastCall = (view) =>
  view.last_call &&
  h("p.banner.call", { role: "status" }, t("round.last-call", { player: view.names[view.turn] }));

/** @param {WizardView} view */
export function roundCard(view) {
  if (view.over || !view.dues.length) return null;
  const row = ({ draws, income }, seat) =>
    h(
      `tr.seat-${seat}`,
      {},
      h("th", { scope: "row" }, view.names[seat]),
      h("td", {}, draws),
      h("td", {}, `+${income}`),
      h("td", {}, mana(view.mana[seat])),
    );
  const heads = ["player", "draws", "income", "total"].map((it) =>
    h("th", { scope: "col" }, t(`round.${it}`)),
  );
  return section(
    t("round.ended", { round: view.round - 1, player: view.names[view.leader] }),
    h("table.dues", {}, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, view.dues.map(row))),
  );
}

/** @param {WizardSession} session */
export function rulings(session) {
  const { view, seats } = session;
  if (!view.verdicts.length || !(view.over || view.dues.length)) return null;
  /** @param {Verdict} verdict */
  const ruling = ({ seat: player, goal, length = 0, why, overruled }) => {
    const stands = overruled?.goal ?? goal;
    const overrule = () =>
      stands || goal
        ? session.move({ seat: session.proposer, do: "overrule", player, goal: !stands })
        : session.choose({ do: "overrule", player, length: Math.max(length, 1) });
    return h(
      "div.ruling",
      {},
      h("p", {}, t(goal ? "log.stands" : "log.lapsed", { player: view.names[player], why: words(why) })),
      overruled && h("b", {}, t("report.overruled")),
      h(
        "div.row",
        {},
        deskLink(view, player, t("round.why")),
        seats.length > 0 &&
          !(view.last_sale && view.dues.length) &&
          button(t("round.overrule"), overrule, { is: { minor: true } }),
      ),
    );
  };
  return section(t("round.rulings"), view.verdicts.map(ruling), h("small", {}, t("report.assumed")));
}

/**
 * The referee counts no length for a road that it refused, so the table has to.
 * @param {WizardSession} session
 */
export function lengthQuestion(session) {
  const { view, draft } = session;
  const step = (by) => () => session.choose({ ...draft, length: draft.length + by });
  return h(
    "div.panel",
    {},
    h("p", {}, t("round.how-long", { player: view.names[draft.player] })),
    h(
      "div.stepper",
      {},
      button("−", step(-1), { "aria-label": t("round.shorter"), disabled: draft.length === 1 }),
      h("b", {}, draft.length),
      button("+", step(1), { "aria-label": t("round.longer") }),
      button(t("motion.propose"), () => session.move({ ...draft, seat: session.proposer, goal: true }), {
        is: { primary: true },
      }),
      button(t("page.cancel"), () => session.choose(null)),
    ),
  );
}

/** @param {WizardView} view */
export function deskLink(view, player, label, attributes = {}) {
  const seat = view.seat === null ? "" : `/${view.seat}`;
  return h("a.button.minor", { href: `/desk/${view.id}${seat}?player=${player}`, ...attributes }, label);
}
