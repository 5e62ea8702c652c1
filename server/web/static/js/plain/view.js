// The view that any game gets: its scores, its dice, its facts and its moves.

import { die } from '../dice.js';
import { fill, html } from '../dom.js';
import { sentenceOf } from '../table/narration.js';
import { createBanner } from './banner.js';
import { createCups } from './cups.js';
import { createMoves } from './moves.js';
import { createScores } from './scores.js';
import { Selection } from './selection.js';
import { createTray } from './tray.js';
import { labelledValues, numbersAt, valueAt } from './values.js';

/** @import { Action, GameView, Table } from '../types.js' */

/**
 * @param {Wire.GameDescription} game
 * @param {Table} table
 */
function facts({ view, sides }, table) {
  const wholeState = Object.keys(table.state ?? {}).map((name) => [`state.${name}`, name]);
  const labels = view ? (view.facts ?? {}) : Object.fromEntries(wholeState);
  const aside = numbersAt(table, view?.aside);
  /** @type {(label: string, value: string | Element) => Element} */
  const fact = (label, value) => html('div', {}, html('dt', {}, label), html('dd', {}, value));
  const kept = html(
    'div',
    { class: 'dice', role: 'img', 'aria-label': aside.join(', ') },
    ...aside.map((face) => die(face, sides?.[0])),
  );
  const bid = valueAt(table, view?.bid);
  const claim = { class: 'dice', role: 'img', 'aria-label': `${bid?.count} × ${bid?.face}` };
  return [
    !!bid && fact('Bid', html('div', claim, `${bid.count} ×`, die(bid.face))),
    ...labelledValues(table, labels).map(({ label, text }) =>
      fact(label, text.replaceAll('_', ' ')),
    ),
    aside.length > 0 && fact('Set aside', kept),
  ];
}

/**
 * @param {Wire.GameDescription} game
 * @param {(action: Action) => void} act
 * @returns {GameView}
 */
export function plainView(game, act) {
  const selection = new Selection();
  const tray = createTray(game, selection, () => (banner.clear(), redraw()));
  const scores = createScores(game, selection, tapRow);
  const moves = createMoves(game, selection, act);
  const banner = createBanner();
  const cups = game.cups ? createCups(game) : null;
  const list = html('dl', { class: 'facts' });
  const felt = html(
    'div',
    { class: 'felt' },
    cups?.element ?? null,
    tray.element,
    html('div', {}, list, banner.element),
  );
  let redraw = () => {};

  /** A slip of the finger must not fill a row, so it takes a second tap. @param {string} row */
  function tapRow(row) {
    if (selection.row === row) return moves.sendRow();
    selection.row = row;
    redraw();
  }

  return {
    stage: html(
      'div',
      { class: game.view?.rows || cups ? 'plain-stage crowded' : 'plain-stage' },
      scores.element,
      felt,
    ),
    controls: moves.element,

    async animate(event, tween, after) {
      const sentence = sentenceOf(game, event, after.seats);
      const isOwn = event.seat === after.seat && !event.byClock;
      if (event.type === 'rolled') {
        if (!isOwn) await banner.rest(tween);
        banner.clear();
        tray.element.hidden = false;
        await tray.roll(event, tween, after);
        banner.noteThrow(isOwn);
      } else if (event.type === 'shaken') {
        await cups?.shake(tween, after);
        banner.clear();
      } else if (event.type === 'lifted') {
        cups?.lift(after);
        banner.noteThrow(true);
      } else if (sentence.banner) {
        if (!isOwn || after.lifted || after.lastRoll?.seq === after.seq || !banner.element.hidden)
          await banner.rest(tween);
        banner.show(sentence, isOwn);
      }
    },

    draw(table, allowed) {
      redraw = () => {
        selection.follow(game, table);
        cups?.draw(table);
        tray.element.hidden = !!cups && !table.lastRoll;
        tray.draw(table);
        scores.draw(table);
        fill(list, ...facts(game, table));
        moves.draw(table, allowed);
      };
      redraw();
    },
  };
}
