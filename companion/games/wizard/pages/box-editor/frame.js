// This module holds what "Add my box" and the editor have round their forms.

import { call } from "/static/lib/api.js";
import { h, main } from "/static/lib/dom.js";
import { hostKey } from "/static/lib/keys.js";
import { t } from "/static/lib/text.js";

const PATIENCE_MS = 120000; // a Raspberry Pi is slow to sort a whole deck

/** @type {(path: string, body?: unknown, options?: object) => Promise<any>} */
export const ask = (path, body, options = {}) =>
  call(path, { token: hostKey(), body, signal: AbortSignal.timeout?.(PATIENCE_MS), ...options });

/** Returns the head of the page, with its way back. */
export const frame = (href, label, title = "") => h("header.bar", {}, h("a", { href }, `‹ ${label}`), title);

export const showFirst = (selector) => main.querySelector(selector)?.scrollIntoView({ block: "center" });

export const savedPanel = (id, name, advice = "") =>
  h(
    "section.panel",
    {},
    h("h1", { "data-takes-focus": "", tabindex: -1 }, t("editor.saved", { name })),
    advice && h("p", {}, advice),
    h("a.button.primary.large", { href: `/?edition=${id}` }, t("editor.play")),
    h("a.button", { href: "/boxes" }, t("my-boxes.title")),
  );
