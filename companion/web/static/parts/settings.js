// This module offers a game's settings in the new-game form, and names them in the lobby.
// A setting's label is the text `new.SETTING`, and a value's is `new.GAME.VALUE`.

import { h } from "../lib/dom.js";
import { t } from "../lib/text.js";

/**
 * Returns a group of radio buttons, of which the first is chosen.
 * `whyNot` gives the reason, if there is one, why a value is unavailable.
 * @type {(name: string, legend: string, values: unknown[], label: (value: any) => unknown,
 *   options?: { is?: object, whyNot?(value: any): unknown }) => Element}
 */
export const radioGroup = (name, legend, values, label, { is = {}, whyNot = () => null } = {}) =>
  h(
    "fieldset",
    { is },
    h("legend", {}, legend),
    values.map((value, index) =>
      h(
        "label.option",
        {},
        h("input", { type: "radio", name, value, checked: index === 0, unavailable: whyNot(value) }),
        label(value),
      ),
    ),
  );

/**
 * Returns a group of radio buttons for each setting.
 * @type {(game: string, settings: Record<string, string[]>) => Element[]}
 */
export const settingFields = (game, settings) =>
  Object.entries(settings).map(([setting, values]) =>
    radioGroup(`${game}-${setting}`, t(`new.${setting}`), values, (value) => t(`new.${game}.${value}`)),
  );

/**
 * Returns the header's `mode` and `house`, as the form has them.
 * A setting that is not drawn yet has its default.
 * @type {(game: string, settings: Record<string, string[]>, chosen: FormData) => { mode: unknown, house: object }}
 */
export function chosenSettings(game, settings, chosen) {
  const { mode, ...house } = Object.fromEntries(
    Object.entries(settings).map(([setting, values]) => [
      setting,
      chosen.get(`${game}-${setting}`) ?? values[0],
    ]),
  );
  return { mode, house };
}

/**
 * Returns the label and the value of each setting of a game, in words.
 * @type {(view: View & Settings) => [string, string][]}
 */
export const settingsInWords = ({ game, mode, house }) =>
  Object.entries({ mode, ...house }).map(([setting, value]) => [
    t(`new.${setting}`),
    t(`new.${game}.${value}`),
  ]);
