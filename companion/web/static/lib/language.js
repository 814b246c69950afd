// This module finds the device's language: the one chosen on a page, or else the one that its browser
// prefers.

import { button } from "./dom.js";
import { deviceStore } from "./storage.js";

const NAMES = { en: "English", ja: "日本語" };
const preferred = [deviceStore.getItem("language"), ...navigator.languages.map((tag) => tag.split("-")[0])];

export const language = preferred.find((it) => it && it in NAMES) ?? "en";

function choose(lang) {
  deviceStore.setItem("language", lang);
  location.reload();
}

const others = Object.keys(NAMES).filter((lang) => lang !== language);
document.documentElement.lang = language;
document
  .getElementById("languages")
  ?.append(...others.map((lang) => button(NAMES[lang], () => choose(lang), { lang, is: { minor: true } })));
