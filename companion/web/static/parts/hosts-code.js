// This module shows the host, when asked, the code that makes another device the host's too.

import { call } from "../lib/api.js";
import { button, h, render } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { attempt } from "../lib/toast.js";
import { qrCode } from "./qr-code.js";

/** Returns a button, which gives way to the code until that is hidden again. */
export function hostsCode(token) {
  const place = h("div.stack");
  const hide = () =>
    render(
      place,
      button(t("home.phone"), () => attempt(show)),
    );
  async function show() {
    const { qr } = await call("/api/host-link", { token });
    render(
      place,
      button(t("home.phone-hide"), hide),
      h("div.code-to-scan", {}, qrCode(qr, t("home.phone-qr")), h("p", {}, t("home.phone-how"))),
    );
  }
  hide();
  return place;
}
