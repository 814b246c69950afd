import { call, send } from "../lib/api.js";
import { button, h } from "../lib/dom.js";
import { hostKey, keepToken, tokensFor } from "../lib/keys.js";
import { t } from "../lib/text.js";
import { attempt } from "../lib/toast.js";

/** @param {Session} session */
export function rematchButton({ view, path, token }) {
  const offer = async () => location.assign(`/table/${(await send(`${path}/rematch`, token, {})).id}`);
  const label = t(view.rematch ? "rematch.go" : "rematch.offer");
  return token === hostKey() && button(label, () => attempt(offer), { is: { primary: true } });
}

/** @param {Session} session */
export function rematchOffer({ view, path, token }) {
  if (!view.rematch || view.seat === null) return null;
  const follow = async () => {
    const { id } = await call(`${path}/rematch`, { token });
    for (const held of tokensFor(view.id)) keepToken(id, held);
    location.assign(location.pathname.replace(view.id, id));
  };
  return h(
    "div.banner.spread",
    {},
    h("p", {}, t("rematch.offered")),
    button(t("rematch.go"), () => attempt(follow), { is: { primary: true } }),
  );
}
