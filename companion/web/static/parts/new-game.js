// This module is the form that makes a game. Each game gives the fields that are its own.

import { call } from "../lib/api.js";
import { h, render } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { attempt } from "../lib/toast.js";
import { radioGroup } from "./settings.js";

/**
 * Returns the form. It keeps its own state: it is drawn again from what it holds whenever something changes.
 * @param {string} token the host's key
 * @param {Record<string, NewGameFields>} games
 */
export function newGameForm(token, games) {
  const form = /** @type {HTMLFormElement} */ (h("form.new-game", { onchange: draw, onsubmit: submit }));
  let sending = false;

  function draw() {
    const chosen = new FormData(form);
    const game = String(chosen.get("game") ?? Object.keys(games)[0]);
    const { playerCounts, whyNotCount, fields } = games[game];
    const whyNot = (count) => whyNotCount?.(count, chosen);
    if (whyNot(Number(chosen.get("count"))))
      form.count.value = playerCounts.findLast((count) => !whyNot(count));
    render(
      form,
      radioGroup("game", t("new.game"), Object.keys(games), (name) => t(`new.${name}.about`)),
      // The key keeps one game's ticks from carrying over to another's.
      h(
        "div",
        { "data-key": game },
        radioGroup("count", t("new.players"), playerCounts, (count) => t("new.count", { count }), {
          is: { row: true },
          whyNot,
        }),
        fields?.(chosen),
      ),
      h("button.primary.large", {}, t("new.start")),
    );
  }

  function header() {
    const chosen = new FormData(form);
    const [game, length] = [String(chosen.get("game")), Number(chosen.get("count"))];
    const players = Array.from({ length }, (_, seat) => t("new.player", { number: seat + 1 }));
    return { format: 1, game, players, lobby: true, ...games[game].header?.(chosen) };
  }

  async function submit(event) {
    event.preventDefault();
    if (sending) return;
    sending = true;
    const made = await attempt(() => call("/api/games", { token, body: header() }));
    if (made) location.assign(`/table/${made.id}`);
    else sending = false;
  }

  addEventListener("pageshow", () => {
    sending = false; // the Back button can bring this page back as it was left
  });
  draw();
  return form;
}
