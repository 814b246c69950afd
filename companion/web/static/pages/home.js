// This is the front page, on which a guest types a code and the host starts a game.

import { call, Refused, untilAnswered } from "../lib/api.js";
import { h, iconAt, main, render, section } from "../lib/dom.js";
import { loadGameFront } from "../lib/games.js";
import { forgetHostKey, hostKey, keepHostKey, lastSeat, takeKeyFromLink } from "../lib/keys.js";
import { learnNames } from "../lib/names.js";
import { t } from "../lib/text.js";
import { explain, toast } from "../lib/toast.js";
import { hostButton } from "../parts/host-button.js";
import { TABLE_PAGES } from "../parts/host-frame.js";
import { HOST_PAGES } from "../parts/host-page.js";
import { hostsCode } from "../parts/hosts-code.js";
import { newGameForm } from "../parts/new-game.js";
import { pastGames } from "../parts/past-games.js";

/** Returns a form with one field. It understands full-width letters, which a Japanese keyboard types. */
function ask(label, { mismatch = "", ...attributes }, submitLabel, onAnswer) {
  const input = h("input", {
    required: true,
    pattern: ".*\\S.*",
    autocomplete: "off",
    "aria-label": label,
    // The browser's own words would be in its language, and not the page's.
    oninvalid: ({ target }) =>
      target.setCustomValidity((target.value.trim() && mismatch) || t("home.fill-in", { field: label })),
    oninput: ({ target }) => target.setCustomValidity(""),
    ...attributes,
  });
  const onsubmit = (event) => {
    event.preventDefault();
    onAnswer(event.target.elements[0].value.normalize("NFKC").trim());
  };
  return h("form.row", { onsubmit }, input, h("button.primary", {}, submitLabel));
}

const joining = () =>
  section(
    t("home.join"),
    h("p", {}, t("home.join-how")),
    ask(
      t("home.code"),
      { is: { code: true }, maxlength: 12, autocapitalize: "characters", spellcheck: "false" },
      t("home.join-button"),
      (code) => location.assign(`/join/${encodeURIComponent(code)}`),
    ),
  );

const askingForKey = (info) =>
  section(
    t("home.host"),
    info.panel && hostButton(),
    h("p", {}, t("home.key-how")),
    ask(
      t("home.key"),
      { type: "password", pattern: "\\s*[!-~！-～]+\\s*", mismatch: t("home.key-letters") },
      t("home.unlock"),
      (key) => {
        keepHostKey(key);
        location.reload();
      },
    ),
  );

function resumeLink(last) {
  if (last?.player) learnNames([last.player]);
  if (last?.shared) return h("a.button.primary", { href: `/shared/${last.game}` }, t("home.back-shared"));
  return last && h("a.button.primary", { href: `/play/${last.game}/${last.seat}` }, t("home.back", last));
}

const pageLink = ([href, texts]) =>
  h("a.button.about", { href }, t(`${texts}.title`), h("small", {}, t(`${texts}.summary`)));

const table = (token) =>
  section(t("home.table"), Object.entries(TABLE_PAGES).map(pageLink), hostsCode(token));

const hardware = () =>
  section(
    t("home.hardware"),
    h(
      "div.row",
      {},
      HOST_PAGES.map((page) => h("a.button", { href: `/${page}` }, t(`${page}.title`))),
    ),
  );

/** Returns an object with the awaited value for each of these keys. */
const awaitEach = async (keys, valueFor) =>
  Object.fromEntries(await Promise.all(keys.map(async (key) => [key, await valueFor(key)])));

const gamePanels = (fronts, token) => Object.values(fronts).map((front) => front.panel?.(Boolean(token)));

/** Returns the host's side of the page, or null if this device has no key that works. */
async function hostPanels(info, fronts) {
  const token = hostKey();
  if (!token) return null;
  try {
    const [fields, games] = await Promise.all([
      awaitEach(info.games, (game) => fronts[game].newGame(token)),
      pastGames(token, fronts),
    ]);
    return [
      h("div.stack", {}, section(t("home.host"), newGameForm(token, fields))),
      h("div.stack", {}, joining(), table(token), games, hardware(), gamePanels(fronts, token)),
    ];
  } catch (error) {
    if (error instanceof Refused && error.status === 401) forgetHostKey();
    toast(explain(error));
    return null;
  }
}

takeKeyFromLink();
addEventListener("hashchange", () => location.reload());
const info = await untilAnswered(() => call("/api/info"));
const fronts = await awaitEach(info.games, loadGameFront);
render(
  main,
  h(
    "header.title",
    {},
    iconAt("/static/logo.svg"),
    h("div", {}, h("h1", {}, "cloudtable"), h("p", {}, t("home.about"))),
  ),
  info.demo && h("a.button.primary", { href: "/demo" }, t("home.demo")),
  resumeLink(lastSeat()),
  (await hostPanels(info, fronts)) ?? [joining(), askingForKey(info), gamePanels(fronts)],
);
