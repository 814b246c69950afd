// This module draws the set-up page in the middle of a task.

import { grid } from "/static/games/wizard/board.js";
import { cardPicture, faceName } from "/static/games/wizard/cards.js";
import { button, h } from "../lib/dom.js";
import { t, words } from "../lib/text.js";

export function task(page) {
  const { task, board, camera } = page.state;
  const step = (name, label, attributes) => button(label, () => page.send({ do: name }), attributes);
  const { ask, steps, picture, problems } = { board: boardLayout, pad: padStep, walk: tyingStep }[task.kind](
    task,
    step,
  );
  const lost = task.kind !== "pad" && !board && !camera ? [t("setup.no-board")] : [];
  return h(
    "section.panel.task",
    { "data-key": task.kind },
    h("p.status", { role: "status" }, ask),
    picture,
    h("div.row", {}, steps),
    h(
      "div.notices",
      { role: "alert" },
      [...lost, ...problems].map((problem) => h("p.banner.warning", {}, problem)),
    ),
  );
}

function boardLayout({ ask, map, plan, sheets, ready, problems }, step) {
  const space = (square) => {
    const card = plan[square] && { face: plan[square], sheets: sheets[square] ?? [] };
    const inPlace = ready.includes(square);
    const what =
      card && (card.sheets.length ? card.sheets.map((sheet) => t(`sheet.${sheet}`)) : faceName(card.face));
    const label = card
      ? t(inPlace ? "setup.square-ready" : "setup.square", { square, card: what })
      : t("board.empty", { square });
    return h(
      "div.square",
      {
        role: "img",
        "aria-label": label,
        "data-square": square,
        is: { ready: inPlace, troubled: square in problems },
      },
      card && cardPicture(card),
      !sheets[square] && h("span.name", {}, inPlace ? "✓" : square),
    );
  };
  const planned = Object.keys(plan).length;
  const gaps = ready.length > 0 && ready.length < planned;
  // The camera's first lesson is the empty board, whose plan has no card on any square.
  const [progress, save, notYet] =
    planned > 0 && !Object.values(plan).some(Boolean)
      ? ["setup.ready-empty", "setup.save-empty", "setup.not-empty"]
      : ["setup.ready", "setup.save", "setup.none-ready"];
  return {
    ask: words(ask),
    picture: [
      grid(map, { space }),
      h(
        "ul",
        {},
        Object.entries(sheets).map(([square, stack]) =>
          h("li", {}, t("setup.square", { square, card: stack.map((sheet) => t(`sheet.${sheet}`)) })),
        ),
      ),
      h("p", {}, t(progress, { ready: ready.length, planned }), gaps && ` ${t("setup.gaps")}`),
    ],
    steps: [
      step("save", t(save, { ready: ready.length }), {
        unavailable: !ready.length && t(notYet),
        is: { primary: true },
      }),
      step("stop", t("setup.finish")),
    ],
    problems: grouped(problems),
  };
}

/** Returns one line for each problem, however many squares have it. */
function grouped(problems) {
  const squaresWith = new Map();
  for (const [square, message] of Object.entries(problems)) {
    const problem = words(message);
    squaresWith.set(problem, [...(squaresWith.get(problem) ?? []), square]);
  }
  return [...squaresWith].map(([problem, squares]) => t("setup.problem", { squares, problem }));
}

const padStep = ({ face, spell, copies, done, left, problem }, step) => ({
  ask: face ? t("setup.tap", { card: faceName(face) }) : t("setup.tap-spell", { spell }),
  picture: [
    face && h("div.wanted", { "data-face": face }, cardPicture({ face })),
    h("p", {}, t("setup.tap-left", { copies, left })),
  ],
  steps: [
    step("back", t("setup.undo"), { unavailable: !done && t("setup.nothing-done") }),
    step("skip", t("setup.skip"), { unavailable: copies === left && t("setup.last-kind") }),
    step("stop", t("setup.finish")),
  ],
  problems: problem ? [words(problem)] : [],
});

function tyingStep({ map, square: asked, tied, done, problem }, step) {
  const space = (square) =>
    h(
      "div.square",
      { "data-square": square, is: { ready: tied.includes(square), inviting: square === asked } },
      h("span.name", {}, square),
    );
  return {
    ask: t("setup.put", { square: asked }),
    picture: grid(map, { space }),
    steps: [
      step("back", t("setup.back"), { unavailable: !done && t("setup.nothing-done") }),
      step("skip", t("setup.skip")),
      step("stop", t("setup.cancel")),
    ],
    problems: problem ? [words(problem)] : [],
  };
}
