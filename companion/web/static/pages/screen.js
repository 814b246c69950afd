// A seat's phone page (/play/GAME/SEAT), or the table screen (/table/GAME).

import { call } from "../lib/api.js";
import { render } from "../lib/dom.js";
import { screenKey, seatToken } from "../lib/keys.js";
import { t } from "../lib/text.js";
import { lockedOut } from "../parts/locked-out.js";
import { Session } from "../parts/session.js";

const main = document.querySelector("main");
const [, page, game, seat] = location.pathname.split("/");
const token = page === "table" ? screenKey(game) : seatToken(game, seat);

main.classList.add("screen", page);
if (token) new Session(main, game, token, await call("/api/info"), page === "table");
else render(main, lockedOut(t(page === "table" ? "page.needs-host" : "page.needs-seat")));
