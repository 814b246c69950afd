import { call } from "../lib/api.js";
import { button, h, render, section } from "../lib/dom.js";
import { keepLastSeat, keepSeatToken, seatToken } from "../lib/keys.js";
import { t } from "../lib/text.js";
import { attempt, explain } from "../lib/toast.js";
import { lockedOut } from "../parts/locked-out.js";

const main = document.querySelector("main");
const code = decodeURIComponent(location.pathname.split("/").pop());

async function sit(game, seat, player) {
  if (!seatToken(game, seat)) {
    const answer = await attempt(() => call(`/api/games/${game}/seats`, { body: { code, seat } }));
    if (!answer) return draw();
    keepSeatToken(game, seat, answer.token);
  }
  keepLastSeat({ game, seat, player });
  location.assign(`/play/${game}/${seat}`);
}

function seatButton({ id, names, taken }, seat) {
  const own = Boolean(seatToken(id, seat));
  const label = t(own ? "join.return" : taken[seat] ? "join.taken" : "join.sit", { player: names[seat] });
  return button(label, () => sit(id, seat, names[seat]), {
    disabled: taken[seat] && !own,
    is: { primary: own },
  });
}

async function draw() {
  try {
    const seating = await call("/api/join", { body: { code } });
    const seats = seating.names.map((_, seat) => seatButton(seating, seat));
    render(main, h("h1", {}, t(`game.${seating.game}`)), section(t("join.who"), h("div.stack", {}, seats)));
  } catch (error) {
    render(main, lockedOut(explain(error)));
  }
}

draw();
