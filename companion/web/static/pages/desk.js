// The dispute desk: with no game (/desk), on the table screen (/desk/GAME), or on a phone (/desk/GAME/SEAT).

import { GameDesk } from "../desk/game.js";
import { PositionDesk } from "../desk/position.js";
import { main, render } from "../lib/dom.js";
import { screenKey, seatToken, takeKeyFromLink } from "../lib/keys.js";
import { t } from "../lib/text.js";
import { lockedOut } from "../parts/locked-out.js";

const [, , game, seat] = location.pathname.split("/");
const asked = new URLSearchParams(location.search).get("player") ?? seat;
const player = /^\d+$/.test(asked ?? "") ? Number(asked) : null;

takeKeyFromLink();
const token = seat ? await seatToken(game, seat) : screenKey(game);

main.classList.add("screen", seat ? "play" : "table");
if (!game) new PositionDesk(main, player);
else if (token) new GameDesk(main, player, { game, seat, token });
else render(main, lockedOut(t(seat ? "page.needs-seat" : "page.needs-host")));
