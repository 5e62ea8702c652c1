// Shows the viewer's game once it has a table, and takes them there.

import { html, refill } from '../dom.js';
import { countdown, timeToCome, timeToGo } from '../panels/clock.js';
import { button } from '../widgets.js';

/** @import { Context, Table } from '../types.js' */

/** Long enough to read who it is against. */
const NOTICE_MS = 3000;

/** @param {Context} context */
export function createUsher({ myGames, signal }) {
  const element = html('div', { role: 'status', class: 'stack' });
  /** @type {Table | undefined} */
  let game;
  let timer = 0;

  /** In place of this page in the history, or Back would only lead to being sent on again. */
  function go() {
    if (game) location.replace(`#/table/${game.table}`);
  }

  /** @param {Table} table */
  function card(table) {
    const opponent = html('b', {}, html('bdi', {}, myGames.opponentAt(table)));
    const seated = myGames.seatAt(table) >= 0;
    const words =
      seated && table.status === 'open'
        ? html('p', {}, 'You are waiting for ', opponent, ' to come.')
        : html(
            'p',
            {},
            'Your game against ',
            opponent,
            seated ? ' is on.' : ' is ready. Taking you there…',
          );
    return [
      html('div', { class: 'seeking row spread' }, words, countdown(timeToCome(table))),
      button(seated ? 'Back to your game' : 'Play now', go, { class: 'primary' }),
    ];
  }

  signal.addEventListener('abort', () => clearTimeout(timer));
  return {
    element,
    /** @param {Table | undefined} table */
    draw(table) {
      const before = game;
      game = table;
      refill(element, ...(table ? card(table) : []));
      if (table?.table === before?.table) {
        // Whoever has come from their seat to see the standings may stay, until play begins.
        if (before?.status === 'open' && table?.status === 'playing') go();
        return;
      }
      clearTimeout(timer);
      if (table && myGames.seatAt(table) < 0)
        timer = setTimeout(go, timeToGo(table, NOTICE_MS) - performance.now());
    },
  };
}
