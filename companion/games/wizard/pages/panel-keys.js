// This module lets the table screen act as the panel: keys are its buttons and, with no panel, it plays its
// sounds.

import { t } from "/static/lib/text.js";
import { toast } from "/static/lib/toast.js";
import { isRefusal } from "./notice-kinds.js";

const BEAT_SECONDS = 0.08;
const DOUBLE_PRESS_MS = 1000;
// These are the panel's tunes, as semitones from A5, with null for a rest.
const TUNES = {
  accepted: [7, 12],
  refused: [-12, -12, null, -12, -12, -12],
  goal: [-9, -5, -2, 3, null, -2, 3, 3, 3],
};

let audio;

/** @param {WizardSession} session */
export function actAsPanel(session) {
  const { signal, info } = session;
  // A browser lets a page sound only after someone has touched it.
  const wake = () => {
    if (info.panel) return;
    audio ??= new AudioContext();
    audio.resume();
  };
  addEventListener("pointerdown", wake, { signal });
  addEventListener("keydown", wake, { signal });
  addEventListener("keydown", (event) => pressKey(session, event), { signal });
  return (before, view) => audio && play(TUNES[soundFor(before, view)] ?? []);
}

/** @param {WizardSession} session */
function pressKey(session, event) {
  const { view } = session;
  if (!view.started || view.over || view.sale || event.ctrlKey || event.metaKey || event.altKey) return;
  // A control that was reached by the keyboard keeps its own keys. One that was merely clicked does not.
  if (event.target.matches?.("input, select, textarea") || event.target === reachedByKeyboard) return;
  const key = event.key.normalize("NFKC"); // a Japanese keyboard may give a full-width digit or space
  const ends = key === " ";
  const seat = ends ? view.turn : Number(key) - 1;
  if (!session.pressingSeats.includes(seat)) return;
  event.preventDefault();
  event.target.blur?.();
  if (ends && session.draft) toast(t("turn.finish-first"));
  else if (!(event.repeat || (view.sensors && isASlip(event))))
    session.press({ seat, do: ends ? "end" : "declare" });
}

let lastKey = { key: "", timeStamp: 0 };

/** Returns true for a key that is pressed again at once, which would end the next player's turn. */
function isASlip({ key, timeStamp }) {
  if (key === lastKey.key && timeStamp - lastKey.timeStamp < DOUBLE_PRESS_MS) return true;
  lastKey = { key, timeStamp };
  return false;
}

/** @type {Element | null} */
let reachedByKeyboard = null;
addEventListener("focusin", () => {
  reachedByKeyboard = document.querySelector(":focus-visible");
});

function soundFor(before, view) {
  if (!before?.started) return null;
  const changed = (key) => JSON.stringify(view[key]) !== JSON.stringify(before[key]);
  const declared = view.players.some((player, seat) => player.declared > before.players[seat].declared);
  if (changed("winners") || declared || view.last_call > before.last_call) return "goal";
  const old = before.notices.map((notice) => JSON.stringify(notice));
  if (view.notices.some((it) => isRefusal(it) && !old.includes(JSON.stringify(it)))) return "refused";
  return ["round", "turn", "cards", "mana", "this_turn"].some(changed) ? "accepted" : null;
}

function play(tune) {
  tune.forEach((semitones, beat) => {
    if (semitones === null) return;
    const note = new OscillatorNode(audio, { type: "triangle", frequency: 880 * 2 ** (semitones / 12) });
    note.connect(new GainNode(audio, { gain: 0.15 })).connect(audio.destination);
    note.start(audio.currentTime + beat * BEAT_SECONDS);
    note.stop(audio.currentTime + (beat + 1) * BEAT_SECONDS);
  });
}
