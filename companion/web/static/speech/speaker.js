// This module says each remark once, and only for as long as it is true.

/** The game must be still for this long. A tune is over by then, and so is a burst of turns. */
const STILL_MS = 750;
/** Safari and Chrome sometimes never report a sentence's end. No voice is slower than this. */
const LONGEST_MS = { start: 3000, letter: 300 };

/** @param {Remark} remark */
const idOf = ({ text, occasion }) => JSON.stringify([text, occasion]);

/**
 * A Speaker is told all that is worth saying at each moment, and says what is new.
 * It hands the browser one sentence at a time, since nothing can be taken out of the browser's own queue.
 */
export class Speaker {
  /** @type {Map<string, Remark & { since: number }>} */
  #remarks = new Map();
  /** @type {Set<string>} */
  #said = new Set();
  /** @type {{ id: string, utterance: SpeechSynthesisUtterance } | null} */
  #saying = null;
  #changedAt = 0;
  #timer;
  #voice;

  /** @param {() => SpeechSynthesisVoice | undefined} voice gives none while nothing can be said */
  constructor(voice) {
    this.#voice = voice;
  }

  /**
   * Takes the remarks that are true now. A sentence that is no longer among them is broken off.
   * @param {Remark[]} remarks
   * @param {boolean} gameChanged
   */
  update(remarks, gameChanged) {
    const now = performance.now();
    const old = this.#remarks;
    this.#remarks = new Map(remarks.map((it) => [idOf(it), old.get(idOf(it)) ?? { ...it, since: now }]));
    if (gameChanged || remarks.some((it) => !old.has(idOf(it)))) this.#changedAt = now;
    if (this.#saying && !(this.#remarks.has(this.#saying.id) && this.#voice())) this.stop();
    if (!this.#saying) this.#sayNext();
  }

  /** Counts all that is true now as said. */
  skip() {
    this.#said = new Set(this.#remarks.keys());
  }

  /** Says again all that is true now. */
  repeat() {
    this.stop();
    this.#said.clear();
    this.#sayNext();
  }

  stop() {
    clearTimeout(this.#timer);
    if (!this.#saying) return;
    this.#saying = null;
    speechSynthesis.cancel();
  }

  #sayNext() {
    clearTimeout(this.#timer);
    const now = performance.now();
    if (now < this.#changedAt + STILL_MS) return this.#wakeAt(this.#changedAt + STILL_MS);
    // Only now, so that a remark which was gone for an instant is not new.
    this.#said = new Set([...this.#said].filter((id) => this.#remarks.has(id)));
    const voice = this.#voice();
    const unsaid = [...this.#remarks].filter(([id]) => !this.#said.has(id));
    if (!voice || !unsaid.length) return;
    const dueAt = ([, { since, afterMs = 0 }]) => since + afterMs;
    const due = unsaid.find((it) => dueAt(it) <= now);
    if (due) this.#say(due[0], due[1].text, voice);
    else this.#wakeAt(Math.min(...unsaid.map(dueAt)));
  }

  #wakeAt(time) {
    this.#timer = setTimeout(() => this.#sayNext(), Math.ceil(time - performance.now()));
  }

  /** @type {(id: string, text: string, voice: SpeechSynthesisVoice) => void} */
  #say(id, text, voice) {
    const utterance = Object.assign(new SpeechSynthesisUtterance(withoutMarkup(text)), {
      voice,
      lang: voice.lang,
    });
    utterance.onend = utterance.onerror = () => {
      if (this.#saying?.utterance !== utterance) return;
      this.#saying = null;
      this.#sayNext();
    };
    const giveUp = () => {
      this.stop();
      this.#sayNext();
    };
    this.#said.add(id);
    this.#saying = { id, utterance };
    this.#timer = setTimeout(giveUp, LONGEST_MS.start + LONGEST_MS.letter * text.length);
    speechSynthesis.speak(utterance);
  }
}

/** Drops the brackets that some voices take for commands, and that a player's name may hold. */
const withoutMarkup = (text) => text.replace(/[<>[\]]/g, " ");
