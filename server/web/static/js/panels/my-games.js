// The lobby's list of the player's own tables, and of their latest results.

import { titleOf } from '../catalog.js';
import { html, refill } from '../dom.js';
import { leftTables } from '../net/left-tables.js';
import { billing, latecomers, nameOf } from '../table/narration.js';
import { nameList, panel, tableLink } from '../widgets.js';
import { alertPanel } from './alerts.js';
import { countdown, LONG_CLOCK } from './clock.js';
import { closingNote } from './closing.js';
import { pastRow } from './history.js';

/** @import { MyGames } from '../net/my-games.js' */
/** @import { Table } from '../types.js' */

/** What a table waits for, when that is not the player. @param {Table} table */
function awaited(table) {
  const { status, seats, waiting, paused } = table;
  if (paused) return ['Paused'];
  if (status === 'open')
    return [
      'Waiting for ',
      html('bdi', {}, latecomers(table) || (seats.includes(null) ? 'players' : 'the host')),
    ];
  return ['Waiting for ', ...nameList(waiting.map(({ seat }) => nameOf(seats, seat)))];
}

/**
 * @param {MyGames} myGames
 * @param {Table} table
 */
function ownRow(myGames, table) {
  const own = myGames.seatAt(table);
  const seats = billing(table);
  const { deadline } = table.waiting.find(({ seat }) => seat === own) ?? {};
  const others = seats.flatMap((occupant, seat) =>
    occupant && seat !== own ? nameOf(seats, seat) : [],
  );
  const about = html(
    'div',
    {},
    html('b', {}, titleOf(table.game)),
    others.length > 0 && ' against ',
    ...nameList(others),
    html(
      'p',
      { class: 'row wrap' },
      myGames.isMyTurn(table)
        ? html('b', { class: 'tag due' }, table.status === 'open' ? 'Ready to start' : 'Your turn')
        : html('span', {}, ...awaited(table)),
      !!deadline && table.turn_seconds >= LONG_CLOCK && countdown(deadline - (table.epoch ?? 0)),
      !!table.fixture && html('span', { class: 'tag' }, 'Tournament'),
      table.rated && html('span', { class: 'tag' }, 'Rated'),
      html('span', { class: 'tag code' }, table.table),
    ),
    closingNote(table),
  );
  return html('li', {}, about, tableLink('table', table.table, 'Go back'));
}

/** @param {{table: string, game: string}} left */
function leftRow({ table, game }) {
  const about = html('div', {}, html('b', {}, titleOf(game)), html('p', {}, 'You left it.'));
  return html(
    'li',
    {},
    about,
    tableLink('replay', table, 'Replay'),
    tableLink('table', table, 'Go back'),
  );
}

/**
 * @param {MyGames} myGames
 * @param {AbortSignal} signal
 */
export function myGamesPanel(myGames, signal) {
  const playing = html('ul', { class: 'tables', 'aria-label': 'In play' });
  const results = html('ul', { class: 'tables', 'aria-label': 'Recent results' });
  const all = html('a', { class: 'button quiet', href: '#/results' }, 'All results');
  const past = html(
    'div',
    {},
    html('div', { class: 'row spread' }, html('h3', {}, 'Recent results'), all),
    results,
  );
  const element = panel('My games', 'listing my-games', playing, past, alertPanel());

  myGames.follow(() => {
    const due = (/** @type {Table} */ table) => Number(myGames.isMyTurn(table));
    const tables = myGames.playing.sort((one, other) => due(other) - due(one));
    const listed = [...tables, ...myGames.results].map(({ table }) => table);
    const left = leftTables(myGames.player).filter(({ table }) => !listed.includes(table));
    refill(playing, ...tables.map((table) => ownRow(myGames, table)), ...left.map(leftRow));
    refill(results, ...myGames.results.map(pastRow));
    playing.hidden = playing.childElementCount === 0;
    past.hidden = myGames.results.length === 0;
    element.hidden = playing.hidden && past.hidden;
  }, signal);
  return element;
}
