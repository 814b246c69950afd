// This module puts the wizard game's public view into the remarks that the table screen speaks.

import { outcome } from "/static/game/ending.js";
import { t, words } from "/static/lib/text.js";
import { isQuestion, isRefusal, isTakeUp } from "./notice-kinds.js";
import { hasLaid, isLastOfRound, nextMayBegin } from "./passing.js";

/** A fault is spoken of only when it has lasted, since a hand at work causes many that pass. */
const LASTING_MS = 5000;
const LOST = ["notice.camera-lost", "notice.camera-no-board", "notice.board-lost"];
const MISMATCHES = ["amiss", "take-off", "put-back", "turn-back", "sheets", "no-sheets", "as-it-lies"].map(
  (name) => `notice.${name}`,
);

/** @param {Notice} notice */
const holdsUpPlay = (notice) => notice.key === "notice.refused" || isQuestion(notice) || isTakeUp(notice);

/** @type {Narrator<WizardView>} */
export const narrate = (view) =>
  (view.over ? ending(view) : play(view)).map((remark) => ({ ...remark, text: pronounced(remark.text) }));

/** @type {(view: WizardView) => Remark[]} */
const ending = (view) => [...lapses(view), { text: outcome(view, "outcome.full") }];

/** @type {(view: WizardView) => Remark[]} */
function play(view) {
  const { names, motion, round } = view;
  const goals = names
    .filter((_, seat) => view.players[seat].declared)
    .map((player) => ({ text: t("speech.goal", { player }), occasion: round }));
  return [
    ...fromSensors(view),
    ...(motion ? [{ text: t("speech.proposal", { player: names[motion.seat] }) }] : []),
    ...(view.dues.length ? lapses(view) : []),
    ...goals,
    ...(view.notices.some(holdsUpPlay) ? [] : [whoseTurn(view)]),
  ];
}

/** @type {(view: WizardView) => Remark[]} */
const lapses = ({ verdicts, names }) =>
  verdicts
    .filter(({ goal, overruled }) => !(overruled?.goal ?? goal))
    .map(({ seat, why, overruled }) => ({
      text: t(overruled ? "log.overruled-lapsed" : "log.lapsed", { player: names[seat], why }),
    }));

/** @type {(view: WizardView) => Remark[]} */
function fromSensors({ notices, round, turn }) {
  const [refusal, question] = [notices.find(isRefusal), notices.find(isQuestion)];
  const lost = notices.find(({ key }) => LOST.includes(key));
  const remarks = [];
  const early = notices.find(({ key }) => key === "notice.next-began");
  if (early) remarks.push({ text: t("speech.early", early.params) });
  if (refusal && !notices.some(isTakeUp)) remarks.push({ text: words(refusal) });
  if (question) remarks.push({ text: t("speech.question", { question }), occasion: [round, turn] });
  if (!remarks.length && notices.some(({ key }) => MISMATCHES.includes(key)))
    remarks.push({ text: t("speech.mismatch"), afterMs: LASTING_MS });
  return lost ? [...remarks, { text: words(lost), afterMs: LASTING_MS }] : remarks;
}

/**
 * Names the player whom the table is waiting for.
 * Where a turn passes by itself, that is the next one as soon as a card is laid: by the time that the turn
 * is theirs, they have played it.
 * @type {(view: WizardView) => Remark}
 */
function whoseTurn(view) {
  const { names, round, turn, leader } = view;
  const about = (key, seat, round) => ({ text: t(key, { player: names[seat], round }), occasion: round });
  if (view.last_call) return about("round.last-call", turn, round);
  if (view.sale) return about("speech.sale", view.sale.dealer, round);
  if (nextMayBegin(view))
    return isLastOfRound(view)
      ? about("speech.round", view.next, round + 1)
      : about("speech.turn", view.next, round);
  if (view.sensors && hasLaid(view)) return about("speech.end-turn", turn, round);
  return about(turn === leader ? "speech.round" : "speech.turn", turn, round);
}

/** Spells squares as a voice needs them, and leaves out the numbers of rules. */
const pronounced = (text) =>
  text
    .replace(/ ?[(（]W\d+[)）]/g, "")
    .replace(/\b([a-i])([1-9])\b/g, (_, letter, row) =>
      t("speech.square", { column: t(`speech.column.${letter}`), row }),
    );
