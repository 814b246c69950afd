// This module puts a seat's secrets in the page only while a finger, or a key, is held down.

import { announceSecret } from "../lib/announce.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/text.js";

export const HIDDEN = "••";
const HOLD_KEYS = [" ", "Enter"];

let peeking = false;

export const isPeeking = () => peeking;

/** @type {(session: Session<any>, on: boolean) => void} */
function peek(session, on) {
  if (peeking === on) return;
  peeking = on;
  session.draw();
}

/** @param {Session<any>} session */
export function attachPeeking(session) {
  peeking = false;
  // On the window, since a finger may be lifted anywhere, or the page be left with one still down.
  for (const type of ["pointerup", "pointercancel", "keyup", "blur", "visibilitychange"])
    addEventListener(type, () => peek(session, false), { signal: session.signal, capture: type !== "blur" });
}

/** @type {(session: Session<any>, inWords: () => string) => Element} */
export const peekButton = (session, inWords) =>
  h(
    "button.peek",
    {
      type: "button",
      "data-harmless": "",
      is: { held: peeking },
      onpointerdown: () => peek(session, true),
      onkeydown: ({ key }) => HOLD_KEYS.includes(key) && peek(session, true),
      oncontextmenu: (event) => event.preventDefault(),
      // A screen reader cannot hold a button down, so it is told instead.
      onclick: () => announceSecret(inWords()),
    },
    t("bidding.peek"),
  );
