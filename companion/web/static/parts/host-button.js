// This module gets the host's key for a device, by way of the panel's button.

import { call, pause, Refused } from "../lib/api.js";
import { button, h, render } from "../lib/dom.js";
import { keepHostKey } from "../lib/keys.js";
import { t } from "../lib/text.js";
import { explain } from "../lib/toast.js";

const POLL_MS = 300;
const TIMEOUT_MS = 40000;

async function keyFor(ticket) {
  const began = performance.now();
  for (;;) {
    await pause(POLL_MS);
    try {
      const { key } = await call("/host/answer", { body: { ticket } });
      if (key) return key;
    } catch (error) {
      // A lost answer can be asked for again.
      if (error instanceof Refused || performance.now() - began > TIMEOUT_MS) throw error;
    }
  }
}

/** Makes this device the host, once someone holds the panel's button for it. */
export function hostButton() {
  const element = h("div.stack", { "aria-live": "polite" });
  const offer = (problem) =>
    render(element, problem && h("p", {}, problem), button(t("host-button.offer"), ask));

  async function ask() {
    render(element); // a second tap would count as a second device
    try {
      const { ticket } = await call("/host/ask", { body: {} });
      render(element, h("p", {}, h("b", {}, t("host-button.hold"))));
      keepHostKey(await keyFor(ticket));
      location.reload();
    } catch (error) {
      offer(explain(error));
    }
  }

  offer();
  return element;
}
