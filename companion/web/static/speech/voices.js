// This module finds the device's own voices for the page's language, and remembers which one was chosen.

import { language } from "../lib/language.js";
import { deviceStore } from "../lib/storage.js";

const CHOICE = `voice:${language}`;
/** Apple lists its joke voices, and its oldest ones, before those that anyone would want. */
const NOVELTY = /^com\.apple\.(eloquence|speech\.synthesis)\./;

/** @param {SpeechSynthesisVoice} voice */
const tagOf = (voice) => voice.lang.replaceAll("_", "-"); // Android writes en_US

/** @param {SpeechSynthesisVoice} voice */
const merit = (voice) =>
  8 * Number(voice.voiceURI === deviceStore.getItem(CHOICE)) +
  4 * Number(!NOVELTY.test(voice.voiceURI)) +
  2 * Number(voice.default) +
  Number(navigator.languages.includes(tagOf(voice)));

/**
 * Returns the voices that run on this device, since any other would send the players' names to its maker.
 * The list may be empty at first, and fill later.
 */
export const localVoices = () =>
  (window.speechSynthesis?.getVoices() ?? []).filter(
    (voice) => voice.localService && tagOf(voice).split("-")[0] === language,
  );

/** @returns {SpeechSynthesisVoice | undefined} */
export const bestVoice = () => localVoices().sort((a, b) => merit(b) - merit(a))[0];

/** @param {string} uri */
export const chooseVoice = (uri) => deviceStore.setItem(CHOICE, uri);
