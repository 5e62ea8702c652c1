// A game's rules, and the options of one table.

import { html } from '../dom.js';
import { inWords } from '../plain/values.js';

/** @import { Game, Table } from '../types.js' */

/** @param {string[]} rules */
export function rulesList(rules) {
  return html('ul', { class: 'rules' }, ...rules.map((rule) => html('li', {}, rule)));
}

/**
 * @param {Game} game
 * @param {Table} table
 */
export function rulesPanel(game, table) {
  const options = Object.entries(game.options?.properties ?? {}).flatMap(([name, schema]) => {
    const value = table.options[name] ?? null;
    // An object, such as a board, is too much for a sentence.
    if (value === null || schema.type === 'object') return [];
    const meaning = value === false ? '' : (schema.description ?? '');
    return `${schema.title}: ${inWords(value)}. ${meaning}`;
  });
  return html(
    'details',
    { class: 'panel' },
    html('summary', {}, 'Rules at this table'),
    rulesList([...game.rules, ...game.ui.rules(table), ...options]),
  );
}
