// The fields that a new table and a new tournament share: the clock and the game's options.

import { html } from '../dom.js';
import { schemaField } from '../schema-field.js';
import { complain } from '../widgets.js';

/** @import { Refusal } from '../dicehall.js' */
/** @import { Game } from '../types.js' */

export const SERVERS_CLOCK = -1;

/** @type {[number, string][]} */
export const CLOCKS = [
  [SERVERS_CLOCK, 'Usual'],
  [15, '15 seconds'],
  [60, '1 minute'],
  [300, '5 minutes'],
  [0, 'No clock'],
];

/** @param {HTMLSelectElement} clock A menu of `CLOCKS`. */
export const turnSeconds = ({ value }) =>
  Number(value) === SERVERS_CLOCK ? undefined : Number(value);

/** Reads only what was changed, since one default may depend on another option. @param {Game} game */
export function optionFields({ options, ui }) {
  const fields = Object.entries(options?.properties ?? {}).map(([name, schema]) => {
    const made = ui.optionFields[name]?.(schema) ?? schemaField(schema, { optional: true });
    return { name, title: schema.title ?? name, ...made, usual: JSON.stringify(made.read()) };
  });

  /** @param {typeof fields} some */
  const changesIn = (some) =>
    Object.fromEntries(
      some
        .filter(({ read, usual }) => JSON.stringify(read()) !== usual)
        .map(({ name, read }) => [name, read()]),
    );

  function hideMoot() {
    const moot = ui.mootOptions(changesIn(fields));
    for (const { name, element } of fields) element.toggleAttribute('hidden', moot.includes(name));
  }

  /**
   * @param {Refusal} refusal
   * @returns {boolean} Whether it is about an option, and now stands beside it.
   */
  function blame({ field: path, problem }) {
    const [, name, within] = path?.match(/^options\.(\w+)(.*)/) ?? [];
    const atFault = fields.find((option) => option.name === name);
    const input = atFault?.element.querySelector('input, select');
    if (!atFault || !(input instanceof HTMLElement)) return false;
    if (atFault.blame) atFault.blame(within, problem);
    else complain(input, `${atFault.title} ${problem}`);
    return true;
  }

  const elements = fields.map(({ element }) => element);
  return {
    element: html('div', { class: 'slot', oninput: hideMoot }, ...elements),
    read: () => changesIn(fields.filter(({ element }) => !element.hasAttribute('hidden'))),
    blame,
  };
}
