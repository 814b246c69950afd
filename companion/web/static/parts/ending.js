import { request } from "../lib/api.js";
import { button, h } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { attempt } from "../lib/toast.js";
import { invitation } from "./lobby.js";

export function outcome(view) {
  if (view.ended_by) return t(`outcome.${view.ended_by}`);
  const players = view.winners.map((seat) => view.names[seat]);
  return t(["outcome.full", "outcome.won"][players.length] ?? "outcome.shared", { players });
}

/** A banner for each ending that someone has proposed. */
export function votes(session) {
  const { view, seats } = session;
  return [...new Set(view.votes)].filter(Boolean).map((choice) =>
    h(
      "div.banner",
      {},
      t(`vote.wanted-${choice}`, { players: view.names.filter((_, seat) => view.votes[seat] === choice) }),
      seats
        .filter((seat) => view.votes[seat] !== choice)
        .map((seat) =>
          button(t("vote.agree", { player: view.names[seat] }), () => session.vote(seat, choice)),
        ),
      seats.length > 0 && button(t("vote.play-on"), () => session.vote(seats[0], "play-on")),
    ),
  );
}

export function gameMenu(session) {
  const { view, seats } = session;
  const save = button(t("page.save-record"), () => attempt(() => saveRecord(session)));
  if (view.over) return h("footer.row", {}, save, h("a.button", { href: "/" }, t("page.home")));
  return h(
    "details.menu",
    {},
    h("summary", {}, t("page.more")),
    h(
      "div.row",
      {},
      seats.length > 0 &&
        ["draw", "abandon"].map((choice) =>
          button(t(`vote.${choice}`), () => session.vote(session.proposer, choice)),
        ),
      view.game === "wizard" && view.mode === "printed" && save,
    ),
    view.taken.includes(false) && invitation(session),
  );
}

async function saveRecord({ path, token, view }) {
  const href = URL.createObjectURL(await (await request(`${path}/record`, { token })).blob());
  h("a", { href, download: `${view.game}-${view.code}.jsonl` }).click();
}
