import { h, icon } from "../lib/dom.js";
import { t } from "../lib/text.js";

export const treasureName = ({ tier, value }) =>
  tier ? t("report.treasure", { tier: t(`tier.${tier}`), value: value ?? "?" }) : "?";

/** The treasure on sale, the next one and the twelfth (R3). Printed cards show these themselves. */
export function treasures(view) {
  const last = view.treasures.length - 1;
  const onSale = t("auction.on-sale", { number: view.sold + 1, count: last + 1 });
  if (view.mode === "printed") return h("h2", {}, onSale);
  const shown = [...new Set([view.sold, Math.min(view.sold + 1, last), last])];
  const card = (index) => {
    const { tier, value } = view.treasures[index];
    return h(
      `div.treasure.${tier}`,
      {},
      h("small", {}, index === view.sold ? onSale : t(index === last ? "auction.last" : "auction.next")),
      icon(`tier-${tier}`),
      h("b.value", {}, value ?? "?"),
      h("b", {}, t(`tier.${tier}`)),
      h("small", {}, view.tiers[tier].join(" ")),
    );
  };
  return h("div.treasures", {}, shown.map(card));
}
