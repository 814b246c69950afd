// This module is the wizard game's part of the front page: its settings, and the ways to the dispute desk.

import { call } from "/static/lib/api.js";
import { h, section } from "/static/lib/dom.js";
import { t, words } from "/static/lib/text.js";
import { chosenSettings, radioGroup, settingFields } from "/static/parts/settings.js";

// These are the fields of `House` in rules/header.py, each with its default first.
const HOUSE_RULES = {
  declare: ["any-time", "own-turn"],
  length: ["longest", "shortest"],
};
const MODES = { mode: ["printed", "dealt"] };
const SETTINGS = { ...MODES, ...HOUSE_RULES };
// These are the header's own switches, and no house rules.
const FLAGS = ["spell_auction", "table_screen"];

/** @type {GameFront} */
export const front = {
  icon: "/art/castle.svg",
  newGame,
  panel: (isHost) =>
    section(
      t("desk.title"),
      h("p", {}, t("desk.about")),
      h("a.button", { href: "/desk" }, t("desk.open")),
      isHost && h("a.button", { href: "/desk/record" }, t("desk.record.open")),
    ),
  links: ({ id, over }) =>
    h("a.button.minor", { href: `/desk/${id}` }, t(over ? "desk.review" : "desk.title")),
};

/** @type {GameFront["newGame"]} */
async function newGame(token) {
  const offered = await call("/api/editions", { token });
  const asked = new URLSearchParams(location.search).get("edition");
  offered.editions.sort((a, b) => Number(b.id === asked) - Number(a.id === asked));
  const editionOf = (chosen) => offered.editions[chosen.get("edition") ?? 0].edition;
  return {
    playerCounts: [2, 3, 4],
    whyNotCount(count, chosen) {
      const most = [...editionOf(chosen).board.join("")].filter((square) => square === "S").length;
      return count > most && t("new.too-few-starts", { most });
    },
    fields: (chosen) => [
      settingFields("wizard", MODES),
      entryField(chosen),
      editionField(offered),
      settingFields("wizard", HOUSE_RULES),
      flagFields(chosen),
    ],
    header: (chosen) => ({
      ...chosenSettings("wizard", SETTINGS, chosen),
      edition: editionOf(chosen),
      ...(isFollowed(chosen) && { sensors: true }),
      ...Object.fromEntries(FLAGS.filter((flag) => chosen.has(flag)).map((flag) => [flag, true])),
    }),
  };
}

const isPrinted = (chosen) => chosenSettings("wizard", SETTINGS, chosen).mode === "printed";
const isFollowed = (chosen) => isPrinted(chosen) && chosen.get("entry") !== "taps";

/** Asks how printed cards get into the game. */
function entryField(chosen) {
  const label = (way) =>
    h("span.about", {}, h("b", {}, t(`new.wizard.${way}`)), h("small", {}, t(`new.${way}-how`)));
  return h(
    "div.stack",
    { hidden: !isPrinted(chosen) },
    radioGroup("entry", t("new.entry"), ["sensors", "taps"], label),
    h("small", {}, t("new.no-cards"), " ", h("a", { href: "/kit" }, t("print.title"))),
  );
}

const editionField = ({ editions, problems }) =>
  h(
    "fieldset",
    {},
    h("legend", {}, t("new.edition")),
    h(
      "select",
      { name: "edition", "aria-label": t("new.edition") },
      editions.map(({ label }, value) => h("option", { value }, words(label))),
    ),
    h("small", {}, t("new.own-box"), " ", h("a", { href: "/boxes/new" }, t("my-boxes.add"))),
    problems.map((problem) => h("small", {}, t("new.broken-edition", { problem }))),
  );

/** Returns a checkbox for each flag. One that does not go with the other choices is hidden. */
function flagFields(chosen) {
  const printed = isPrinted(chosen);
  const possible = {
    spell_auction: !(printed && chosen.has("table_screen")),
    table_screen: printed && (chosen.has("table_screen") || !chosen.has("spell_auction")),
  };
  return FLAGS.map((name) =>
    h(
      "label.option",
      { hidden: !possible[name] },
      h("input", { type: "checkbox", name, disabled: !possible[name] }),
      t(`new.${name}`),
    ),
  );
}
