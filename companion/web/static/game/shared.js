// This module runs the device that is passed round among players with no phone.

import { announce } from "../lib/announce.js";
import { button, h, iconAt } from "../lib/dom.js";
import { screenKey, tableScreenPath } from "../lib/keys.js";
import { guardTaps } from "../lib/taps.js";
import { t } from "../lib/text.js";
import { toast } from "../lib/toast.js";
import { outcome } from "./ending.js";
import { frame, offlineBanner, storageWarning, titleBar } from "./frame.js";
import { seatMove } from "./moves.js";
import { rematchOffer } from "./rematch.js";
import { Session } from "./session.js";

/** A SharedDevice holds several seats, and shows one at a time from behind a cover. */
export class SharedDevice {
  #root;
  #entry;
  #findSeats;
  #held = new Map();
  /** @type {Session<any> | undefined} */
  #session;
  #covered = false;

  /** @param {() => Promise<Map<number, string>>} findSeats gives the token of each seat that is held now */
  constructor(root, entry, findSeats) {
    this.#root = root;
    this.#entry = entry;
    this.#findSeats = findSeats;
    document.addEventListener("visibilitychange", () => this.#covered || this.cover(this.#held));
  }

  /** Shows the cover, which follows the game through any one seat's stream and shows only what is public. */
  cover(held) {
    this.#held = held;
    this.#covered = true;
    let seating;
    const onView = (view) => {
      const now = JSON.stringify([view.names, view.taken, view.moved]);
      if (seating && now !== seating) this.#refresh();
      seating = now;
    };
    const session = this.#follow([...held.values()][0], { onView, draw: (it) => this.#drawCover(it) });
    session.heldSeats = [...held.keys()].sort();
  }

  async #refresh(seatLost = false) {
    const held = await this.#findSeats().catch(() => this.#held);
    if ((this.#covered || seatLost) && held.size) this.cover(held);
  }

  #open(seat) {
    this.#covered = false;
    let wasAwaited = false;
    // Once a player has done what was asked, the device is ready to be handed on.
    const onView = (view) => {
      const awaited = this.#session?.pages.awaited(view).includes(seat) ?? false;
      if (wasAwaited && !awaited && view.secrets) this.cover(this.#held);
      wasAwaited = awaited;
    };
    const hide = button(t("shared.hide"), () => this.cover(this.#held), {
      is: { large: true },
      "data-harmless": "",
    });
    this.#follow(this.#held.get(seat), { onView, draw: (session) => [hide, frame(session)] });
  }

  #follow(token, options) {
    this.#session?.close();
    // The last player's page goes at once, and not when the next view comes. So does what they were told.
    guardTaps(this.#root, () => this.#root.replaceChildren(), { expected: !this.#covered });
    toast("");
    announce("");
    this.#session = new Session(
      this.#root,
      { ...this.#entry, token },
      { ...options, onLost: () => this.#refresh(true) },
    );
    return this.#session;
  }

  /** @param {Session<any>} session */
  #drawCover(session) {
    const { view } = session;
    const seats = [...this.#held.keys()].sort();
    const awaited = view.started ? session.pages.awaited(view).filter((seat) => seats.includes(seat)) : [];
    const asked = view.seat_move || view.motion || view.votes.some(Boolean);
    const idle = idleReason(view);
    const lacksOne = !view.over && view.no_phone.some((noPhone, seat) => noPhone && !seats.includes(seat));
    const seatButton = (seat) =>
      button(t("shared.open", { player: view.names[seat] }), () => this.#open(seat), {
        is: { primary: awaited.includes(seat), large: true },
        unavailable: !view.started && idle,
      });
    return [
      titleBar(session, t("shared.title")),
      h(
        "div.banners",
        { role: "status" },
        offlineBanner(session),
        seatMove(session),
        asked && h("p.banner", {}, t("shared.question")),
        rematchOffer(session),
      ),
      h(
        "section.cover",
        {},
        iconAt(session.pages.coverIcon ?? session.pages.icon),
        h("h1", {}, awaited.length ? t("shared.pass", { player: view.names[awaited[0]] }) : idle),
        h("p", {}, t("shared.how")),
        seats.map(seatButton),
        lacksOne && h("a.button", { href: `/join/${view.code}` }, t("shared.ask-for-another")),
        screenKey(view.id) && h("a.button", { href: tableScreenPath(view.id) }, t("shared.back")),
      ),
      storageWarning(),
    ];
  }
}

/** @param {View} view */
function idleReason(view) {
  if (view.ended_by) return outcome(view);
  // A result that was played for waits for the reveal.
  return t(view.over ? "shared.over" : view.started ? "shared.nobody" : "lobby.waiting-for-host");
}
