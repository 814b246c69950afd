// This module lists the host's games on the front page.

import { call } from "../lib/api.js";
import { button, h, section } from "../lib/dom.js";
import { saveRecord } from "../lib/download.js";
import { t, words } from "../lib/text.js";
import { attempt } from "../lib/toast.js";

/**
 * Returns the list of games, newest first, if there are any.
 * @param {string} token the host's key
 * @param {Record<string, GameFront>} fronts
 */
export async function pastGames(token, fronts) {
  const list = h("ul.games");
  const older = button(t("home.older"), () => attempt(extend), { is: { minor: true } });

  async function extend() {
    const skip = list.children.length;
    const { games, more, problems } = await call(`/api/games?skip=${skip}`, { token });
    if (list.children.length === skip)
      list.append(...games.map((game) => row(game, token, fronts[game.game])));
    older.hidden = !more;
    return problems;
  }

  const problems = (await extend()).map((problem) => h("p.banner.warning", {}, words(problem)));
  return list.children.length + problems.length > 0 && section(t("home.games"), problems, list, older);
}

function row(listed, token, front) {
  const { id, game, names, over, code } = listed;
  const title = t("home.listed", { game: t(`game.${game}`), players: names });
  const save = () => attempt(() => saveRecord(listed, token));
  return h(
    "li",
    {},
    h("a", { href: `/table/${id}` }, title),
    h(
      "div.row",
      {},
      h("span.tag", {}, over ? t("home.over") : code),
      front.links?.(listed),
      over && button(t("page.save-record"), save, { is: { minor: true } }),
    ),
  );
}
