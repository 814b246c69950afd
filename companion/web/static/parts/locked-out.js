import { h } from "../lib/dom.js";
import { t } from "../lib/text.js";

/** @type {(why: string, code?: string) => Element} */
export const lockedOut = (why, code) =>
  h(
    "section.panel",
    { role: "alert" },
    h("h1.why", {}, why),
    code && h("a.button.primary", { href: `/join/${code}` }, t("join.again")),
    h("a.button", { href: "/" }, t("page.home")),
  );
