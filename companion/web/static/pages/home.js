import { call } from "../lib/api.js";
import { h, icon, section } from "../lib/dom.js";
import { forgetHostKey, hostKey, keepHostKey, lastSeat, takeKeyFromLink } from "../lib/keys.js";
import { t } from "../lib/text.js";
import { explain, toast } from "../lib/toast.js";
import { HOST_PAGES } from "../parts/host-page.js";
import { newGameForm } from "../parts/new-game.js";

/** A form with one field. */
function ask(label, attributes, submitLabel, onAnswer) {
  const input = h("input", { required: true, autocomplete: "off", "aria-label": label, ...attributes });
  const onsubmit = (event) => {
    event.preventDefault();
    onAnswer(input.value.trim());
  };
  return h("form.row", { onsubmit }, input, h("button.primary", {}, submitLabel));
}

const joining = () =>
  section(
    t("home.join"),
    h("p", {}, t("home.join-how")),
    ask(
      t("home.code"),
      { is: { code: true }, maxlength: 8, autocapitalize: "characters" },
      t("home.join-button"),
      (code) => location.assign(`/join/${encodeURIComponent(code)}`),
    ),
  );

const askingForKey = () =>
  section(
    t("home.host"),
    h("p", {}, t("home.key-how")),
    ask(t("home.key"), { type: "password", pattern: " *[!-~]+ *" }, t("home.unlock"), (key) => {
      keepHostKey(key);
      location.reload();
    }),
  );

const listed = ({ id, game, names, over, code }) =>
  h(
    "li",
    {},
    h("a", { href: `/table/${id}` }, t("home.listed", { game: t(`game.${game}`), players: names })),
    h(
      "small.stack",
      {},
      over ? t("home.over") : code,
      game === "wizard" && h("a", { href: `/desk/${id}` }, t(over ? "desk.review" : "desk.title")),
    ),
  );

const disputes = () =>
  section(t("desk.title"), h("p", {}, t("desk.about")), h("a.button", { href: "/desk" }, t("desk.open")));

const hardware = () =>
  section(
    t("home.hardware"),
    h(
      "div.row",
      {},
      HOST_PAGES.map((page) => h("a.button", { href: `/${page}` }, t(`${page}.title`))),
    ),
  );

async function hosting(info) {
  const token = hostKey();
  if (!token) return [askingForKey()];
  try {
    const [{ games }, shelf] = await Promise.all(
      ["/api/games", "/api/editions"].map((path) => call(path, { token })),
    );
    const earlier = games.length ? [section(t("home.games"), h("ul.games", {}, games.map(listed)))] : [];
    return [section(t("home.host"), newGameForm(token, info, shelf)), ...earlier, hardware()];
  } catch (error) {
    if (error.status === 401) forgetHostKey();
    toast(explain(error));
    return [askingForKey()];
  }
}

takeKeyFromLink();
addEventListener("hashchange", () => location.reload());
const seat = lastSeat();
const info = await call("/api/info");
document
  .querySelector("main")
  .append(
    h(
      "header.title",
      {},
      icon("castle"),
      h("div", {}, h("h1", {}, "cloudtable"), h("p", {}, t("home.about"))),
    ),
    info.demo ? h("a.button.primary", { href: "/demo" }, t("home.demo")) : "",
    seat ? h("a.button", { href: `/play/${seat.game}/${seat.seat}` }, t("home.back", seat)) : "",
    joining(),
    ...(await hosting(info)),
    disputes(),
  );
