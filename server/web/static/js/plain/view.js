// The view that any game gets: its dice, its facts and its moves.

import { diceTray } from '../dice.js';
import { fill, html, setText } from '../dom.js';
import { whoRolled } from '../table/narration.js';
import { createMoves } from './moves.js';
import { labelledValues, valueAt } from './values.js';

/** @import { Action, GameView, Table } from '../types.js' */

/**
 * @param {Wire.GameDescription} game
 * @param {Table} table
 */
function facts({ view }, table) {
  const wholeState = Object.keys(table.state ?? {}).map((name) => [`state.${name}`, name]);
  const labels = view ? (view.facts ?? {}) : Object.fromEntries(wholeState);
  return labelledValues(table, labels).map(({ label, text }) =>
    html('div', {}, html('dt', {}, label), html('dd', {}, text)),
  );
}

/**
 * @param {Wire.GameDescription} game
 * @param {(action: Action) => void} act
 * @returns {GameView}
 */
export function plainView(game, act) {
  const dicePath = game.view?.dice;
  const dice = diceTray(1);
  const roller = html('figcaption');
  const list = html('dl', { class: 'facts' });
  const moves = createMoves(game, act);
  /** @type {number[] | null} */
  let faces = null;

  return {
    stage: html('div', { class: 'felt' }, html('figure', {}, dice.element, roller), list),
    controls: moves.element,

    async animate(event, tween) {
      if (event.type !== 'rolled') return;
      setText(roller, '');
      // Where the state has the dice, this roll may be of only some of them.
      await dice.roll(dicePath && faces ? faces : event.dice, tween);
    },

    draw(table, allowed) {
      const shown = dicePath ? valueAt(table, dicePath) : table.lastRoll?.dice;
      faces = shown?.length > 0 ? shown : null;
      dice.show(faces);
      setText(roller, faces ? whoRolled(table, table.lastRoll) : '');
      fill(list, ...facts(game, table));
      moves.draw(table, allowed);
    },
  };
}
