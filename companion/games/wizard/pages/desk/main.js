// This page is the dispute desk: with no game (/desk), for the table (/desk/GAME), for a seat
// (/desk/GAME/SEAT), or for a saved record (/desk/record).

import { main, render } from "/static/lib/dom.js";
import { loadGameStyles } from "/static/lib/games.js";
import { screenKey, seatToken, takeKeyFromLink } from "/static/lib/keys.js";
import { t } from "/static/lib/text.js";
import { errorPanel } from "/static/parts/error-panel.js";
import { GameDesk } from "./game.js";
import { PositionDesk } from "./position.js";
import { RecordDesk } from "./record.js";

const [, , game, seat] = location.pathname.split("/");
const asked = new URLSearchParams(location.search).get("player") ?? seat;
const player = /^\d+$/.test(asked ?? "") ? Number(asked) : null;

await loadGameStyles("wizard");
takeKeyFromLink();
const token = seat ? await seatToken(game, seat) : screenKey(game);

main.classList.add("screen", seat ? "play" : "table");
if (!game) new PositionDesk(main, player);
else if (token && game === "record") new RecordDesk(main, player, token);
else if (token) new GameDesk(main, player, { game, seat, token });
else render(main, errorPanel(t(seat ? "page.needs-seat" : "page.needs-host")));
