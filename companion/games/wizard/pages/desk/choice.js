// This module makes a labelled list to choose from.

import { h } from "/static/lib/dom.js";

export function choice(label, options, chosen, onChoose) {
  const option = ([value, text]) => h("option", { value, selected: value === chosen }, text);
  const onchange = ({ target }) => onChoose(target.value);
  return h("label.stack", {}, label, h("select", { onchange, "data-key": chosen }, options.map(option)));
}
