import { call } from "../lib/api.js";
import { h, render } from "../lib/dom.js";
import { t, words } from "../lib/text.js";
import { attempt } from "../lib/toast.js";

const GAMES = {
  wizard: {
    counts: [2, 3, 4],
    settings: {
      mode: ["printed", "dealt"],
      declare: ["any-time", "own-turn"],
      length: ["longest", "shortest"],
    },
  },
  rlyeh: { counts: [3, 4, 5], settings: { mode: ["dealt", "printed"], reveal: ["winner", "all"] } },
};

/** The form keeps its own state: it is drawn again from what it holds whenever something changes. */
export function newGameForm(token, info, shelf) {
  const form = /** @type {HTMLFormElement} */ (h("form.new-game", { onchange: draw, onsubmit: submit }));
  let sending = false;

  function draw() {
    const chosen = new FormData(form);
    const game = String(chosen.get("game") ?? "wizard");
    const { counts } = GAMES[game];
    const most = game === "wizard" ? startsOf(shelf, chosen) : Infinity;
    const tooMany = (count) => count > most && t("new.too-few-starts", { most });
    if (tooMany(Number(chosen.get("count")))) form.count.value = most;
    render(
      form,
      options("game", t("new.game"), Object.keys(GAMES), (name) => t(`new.${name}.about`)),
      // The key keeps one game's ticks from carrying over to the other's.
      h(
        "div",
        { "data-key": game },
        options("count", t("new.players"), counts, (count) => t("new.count", { count }), {
          is: { row: true },
          whyNot: tooMany,
        }),
        game === "wizard" && editionChoice(shelf),
        gameSettings(game, chosen, info),
      ),
      h("button.primary.large", {}, t("new.start")),
    );
  }

  async function submit(event) {
    event.preventDefault();
    if (sending) return;
    sending = true;
    const made = await attempt(() => call("/api/games", { token, body: header(new FormData(form), shelf) }));
    if (made) location.assign(`/table/${made.id}`);
    else sending = false;
  }

  addEventListener("pageshow", () => {
    sending = false; // the Back button can bring this page back as it was left
  });
  draw();
  return form;
}

/** Counts the starts on the chosen edition's map. */
function startsOf({ editions }, chosen) {
  const { board } = editions[chosen.get("edition") ?? 0].edition;
  return [...board.join("")].filter((square) => square === "S").length;
}

function header(data, shelf) {
  const game = data.get("game");
  const { mode, ...house } = Object.fromEntries(
    Object.keys(GAMES[game].settings).map((setting) => [setting, data.get(`${game}-${setting}`)]),
  );
  return {
    format: 1,
    game,
    players: Array.from({ length: data.get("count") }, (_, seat) => t("new.player", { number: seat + 1 })),
    mode,
    house,
    lobby: true,
    ...(game === "wizard" && { edition: shelf.editions[data.get("edition")].edition }),
    ...Object.fromEntries(
      ["spell_auction", "table_screen", "sensors"].filter((key) => data.has(key)).map((key) => [key, true]),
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

function gameSettings(game, chosen, info) {
  const { settings } = GAMES[game];
  const printed = (chosen.get(`${game}-mode`) ?? settings.mode[0]) === "printed";
  /** @type {[name: string, possible: boolean][]} */
  const extras = [
    ["spell_auction", !(printed && chosen.has("table_screen"))],
    ["table_screen", printed && (chosen.has("table_screen") || !chosen.has("spell_auction"))],
    ["sensors", printed && info.sensors],
  ];
  const extra = ([name, possible]) =>
    h(
      "label.option",
      { hidden: !possible },
      h("input", { type: "checkbox", name, disabled: !possible }),
      t(`new.${name}`),
    );
  return [
    Object.entries(settings).map(([setting, values]) =>
      options(`${game}-${setting}`, t(`new.${setting}`), values, (value) => t(`new.${game}.${value}`)),
    ),
    game === "wizard" && extras.map(extra),
  ];
}

const options = (
  name,
  legend,
  values,
  label,
  { is = {}, whyNot = /** @type {(value: any) => unknown} */ (() => null) } = {},
) =>
  h(
    "fieldset",
    { is },
    h("legend", {}, legend),
    values.map((value, index) =>
      h(
        "label.option",
        {},
        h("input", { type: "radio", name, value, checked: index === 0, unavailable: whyNot(value) }),
        label(value),
      ),
    ),
  );
