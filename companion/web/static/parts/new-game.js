import { call } from "../lib/api.js";
import { h, render } from "../lib/dom.js";
import { t, words } from "../lib/text.js";
import { attempt, toast } from "../lib/toast.js";

const GAMES = {
  wizard: {
    seats: [2, 4],
    settings: {
      mode: ["printed", "dealt"],
      declare: ["any-time", "own-turn"],
      length: ["longest", "shortest"],
    },
  },
  rlyeh: { seats: [3, 5], settings: { mode: ["dealt", "printed"], reveal: ["winner", "all"] } },
};
const TRUMPS = ["text", "usurp", "seventeen", "rebid", "refuse"];

/** The form keeps its own state: it is drawn again from what it holds whenever something changes. */
export function newGameForm(token, info, shelf) {
  const form = h("form.new-game", { onchange: draw, onsubmit: submit });

  function draw() {
    const chosen = Object.fromEntries(new FormData(form));
    const game = chosen.game ?? "wizard";
    const { seats, settings } = GAMES[game];
    const printed = (chosen[`${game}-mode`] ?? settings.mode[0]) === "printed";
    render(
      form,
      options("game", t("new.game"), Object.keys(GAMES), (name) => `new.${name}.about`),
      h(
        "fieldset",
        {},
        h("legend", {}, t("new.players", { least: seats[0], most: seats[1] })),
        Array.from({ length: seats[1] }, (_, seat) =>
          player(seat, seat < seats[0], game === "rlyeh" && printed),
        ),
      ),
      // Each game has its own element, so that one game's ticks never carry over to the other's.
      h(
        game === "wizard" ? "div" : "section",
        {},
        game === "wizard" && editionChoice(shelf),
        gameSettings(game, printed, info),
      ),
      h("button.primary", {}, t("new.start")),
    );
  }

  function submit(event) {
    event.preventDefault();
    const body = header(new FormData(form), shelf);
    if (new Set(body.players).size < body.players.length) return toast(t("new.same-names"));
    attempt(async () => {
      const { id } = await call("/api/games", { token, body });
      location.assign(`/table/${id}`);
    });
  }

  draw();
  return form;
}

function header(data, shelf) {
  const game = data.get("game");
  const { mode, ...house } = Object.fromEntries(
    Object.keys(GAMES[game].settings).map((setting) => [setting, data.get(`${game}-${setting}`)]),
  );
  const names = data.getAll("name").map((name) => name.trim());
  const ofSeated = (values) => values.filter((_, seat) => names[seat]);
  return {
    format: 1,
    game,
    players: ofSeated(names),
    mode,
    house,
    ...(game === "wizard" && { edition: shelf.editions[data.get("edition")].edition }),
    ...(data.has("trump") && { trumps: ofSeated(data.getAll("trump")) }),
    ...Object.fromEntries(
      ["table_screen", "sensors"].filter((key) => data.has(key)).map((key) => [key, true]),
    ),
  };
}

const editionChoice = ({ editions, problems }) =>
  h(
    "fieldset",
    {},
    h("legend", {}, t("new.edition")),
    h(
      "select",
      { name: "edition", "aria-label": t("new.edition") },
      editions.map(({ label }, value) => h("option", { value }, words(label))),
    ),
    problems.map((problem) => h("small", {}, t("new.broken-edition", { problem }))),
  );

function gameSettings(game, printed, info) {
  const extras = game === "wizard" && printed ? ["table_screen", ...(info.sensors ? ["sensors"] : [])] : [];
  return [
    Object.entries(GAMES[game].settings).map(([setting, values]) =>
      options(`${game}-${setting}`, t(`new.${setting}`), values, (value) => `new.${game}.${value}`),
    ),
    extras.map((name) => h("label.option", {}, h("input", { type: "checkbox", name }), t(`new.${name}`))),
  ];
}

const options = (name, legend, values, textKey) =>
  h(
    "fieldset",
    {},
    h("legend", {}, legend),
    values.map((value, index) =>
      h(
        "label.option",
        {},
        h("input", { type: "radio", name, value, checked: index === 0 }),
        t(textKey(value)),
      ),
    ),
  );

function player(seat, required, withTrump) {
  const label = t(required ? "new.player" : "new.optional-player", { number: seat + 1 });
  return h(
    "div.row",
    {},
    h("input", { name: "name", required, maxlength: 60, placeholder: label, "aria-label": label }),
    withTrump &&
      h(
        "select",
        { name: "trump", "aria-label": t("new.trump", { number: seat + 1 }) },
        TRUMPS.map((value, index) => h("option", { value, selected: index === seat }, t(`trump.${value}`))),
      ),
  );
}
