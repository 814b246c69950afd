// This module draws the panel that stands in place of a page that cannot be shown.

import { h } from "../lib/dom.js";
import { codeOf } from "../lib/keys.js";
import { t } from "../lib/text.js";

/**
 * Says why a page cannot be shown, and leads back to the game in its address if that can be joined.
 * @type {(why: string, code?: string | null) => Element}
 */
export const errorPanel = (why, code = codeOf(location.pathname.split("/")[2])) =>
  h(
    "section.panel",
    { role: "alert" },
    h("h1.why", {}, why),
    code && h("a.button.primary", { href: `/join/${code}` }, t("join.again")),
    h("a.button", { href: "/", is: { primary: !code } }, t(code ? "page.home" : "join.from-the-front")),
  );
