// A game's rules, and the options of one table.

import { html } from '../dom.js';
import { inWords } from '../plain/values.js';
import { button, modal } from '../widgets.js';

/** @import { Game, Table } from '../types.js' */

/** @param {string[]} rules */
export function rulesList(rules) {
  return html('ul', { class: 'rules' }, ...rules.map((rule) => html('li', {}, rule)));
}

/**
 * @param {Game} game
 * @param {Record<string, any>} options
 */
export function optionSentences(game, options) {
  return Object.entries(game.options?.properties ?? {}).flatMap(([name, schema]) => {
    const value = options[name] ?? null;
    // An object, such as a board, is too much for a sentence.
    if (value === null || schema.type === 'object') return [];
    const meaning = value === false ? '' : (schema.description ?? '');
    return `${schema.title}: ${inWords(value)}. ${meaning}`;
  });
}

/**
 * @param {Game} game
 * @param {Table} table
 */
export function rulesButton(game, table) {
  const options = optionSentences(game, table.options);
  const practice = table.practice ? ['This is a practice table: its dice may be scripted.'] : [];
  const dialog = modal(
    'Rules',
    html('h2', { tabindex: -1, autofocus: true }, 'Rules at this table'),
    rulesList([...game.rules, ...game.ui.rules(table), ...options, ...practice]),
  );
  const open = button('Rules', () => dialog.showModal(), { class: 'quiet' });
  return html('div', { class: 'rules-button' }, open, dialog);
}
