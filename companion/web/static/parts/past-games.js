import { call } from "../lib/api.js";
import { button, h, section } from "../lib/dom.js";
import { saveRecord } from "../lib/download.js";
import { t, words } from "../lib/text.js";
import { attempt } from "../lib/toast.js";

/** @param {string} token the host's key */
export async function pastGames(token) {
  const list = h("ul.games");
  const older = button(t("home.older"), () => attempt(extend), { is: { minor: true } });

  async function extend() {
    const skip = list.children.length;
    const { games, more, problems } = await call(`/api/games?skip=${skip}`, { token });
    if (list.children.length === skip) list.append(...games.map((game) => row(game, token)));
    older.hidden = !more;
    return problems;
  }

  const problems = (await extend()).map((problem) => h("p.banner.warning", {}, words(problem)));
  return list.children.length + problems.length > 0 && section(t("home.games"), problems, list, older);
}

function row(listed, token) {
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
      game === "wizard" &&
        h("a.button.minor", { href: `/desk/${id}` }, t(over ? "desk.review" : "desk.title")),
      over && button(t("page.save-record"), save, { is: { minor: true } }),
    ),
  );
}
