import { h } from "../lib/dom.js";
import { t } from "../lib/text.js";

export const lockedOut = (why) =>
  h("section.panel", {}, h("p", {}, why), h("a.button", { href: "/" }, t("page.home")));
