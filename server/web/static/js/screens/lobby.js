// The games on offer, the player's own tables, and everyone else's.

import { games, ratedGames, titleOf, usualBots } from '../catalog.js';
import { fill, html } from '../dom.js';
import { randomText } from '../net/connection.js';
import { invitationsPanel } from '../panels/invitations.js';
import { queuePanel } from '../panels/queue.js';
import { button, field, form, panel, problemLine, tableLink } from '../widgets.js';

/** @import { Context, Game, Table } from '../types.js' */
/** @typedef {Pick<Table, 'table' | 'game' | 'status' | 'seats' | 'reserved'>} Listing */

const REFRESH_MS = 3000;

/**
 * @param {Game} game
 * @param {() => void} playTheHouse
 */
function gameCard(game, playTheHouse) {
  const choices = html(
    'div',
    { class: 'row wrap' },
    html('a', { class: 'button primary', href: `#/new/${game.game}` }, 'New table'),
    button(game.seats.max > 1 ? 'Play the house' : 'Play alone', playTheHouse),
  );
  const text = html('div', {}, html('h2', {}, game.title), html('p', {}, game.summary), choices);
  return html(
    'section',
    { class: 'panel game-card', 'data-game': game.game, 'aria-label': game.title },
    game.ui.emblem(),
    text,
  );
}

/**
 * @param {Listing} listing
 * @param {boolean} own
 */
function tableRow({ table, game, status, seats, reserved }, own) {
  const names = seats.flatMap((occupant) => occupant?.name ?? []);
  const free = seats.length - names.length;
  const about = html(
    'div',
    {},
    html('b', {}, titleOf(game)),
    ' ',
    html('span', { class: 'tag code' }, table),
    html(
      'p',
      {},
      `${status === 'open' ? 'Waiting' : 'Playing'} · ${names.length} of ${seats.length} · ${names.join(', ')}`,
    ),
  );
  if (own) return html('li', {}, about, tableLink('table', table, 'Go back'));
  return html(
    'li',
    {},
    about,
    free > 0 && !reserved && tableLink('table', table, 'Join'),
    tableLink('watch', table, 'Watch'),
  );
}

/** A private table is in no listing, so only its id is known. @param {string} id */
function unlistedRow(id) {
  const about = html(
    'div',
    {},
    html('b', {}, 'Your table'),
    ' ',
    html('span', { class: 'tag code' }, id),
  );
  return html('li', {}, about, tableLink('table', id, 'Go back'));
}

function codeForm() {
  const input = html('input', {
    required: true,
    placeholder: 'K7QM-2XWD',
    autocomplete: 'off',
    class: 'code',
  });
  // A whole invite link will do too.
  const go = () => location.assign(`#/table/${input.value.replace(/.*\/|\s/g, '')}`);
  return form({ class: 'row' }, go, field('Have a code?', input), html('button', {}, 'Join'));
}

/** @param {Context} context */
export function lobbyScreen({ connect, signal, invitations }) {
  const problem = problemLine();
  const list = html('ul', { class: 'tables' });
  const more = button('Next page', () => turnTo(next), { hidden: true });
  const key = randomText();
  /** @type {string[]} */
  let own = [];
  /** @type {string | undefined} */
  let after;
  /** @type {string | undefined} */
  let next;
  let drawn = '';

  const connection = connect({
    online({ tables }) {
      queue.resume(tables.find((/** @type {string} */ id) => drawn && !own.includes(id)));
      own = tables;
      refresh();
    },
    message(answer) {
      // The keep-alive's answer has no `re`.
      if (answer.type === 'tables' && answer.re !== undefined) draw(answer.tables, answer.next);
      if (answer.type === 'joined') location.assign(`#/table/${answer.table}`);
    },
  });
  const queue = queuePanel(connection);

  function refresh() {
    if (!document.hidden) connection.send({ type: 'list', after, id: connection.newId() });
  }

  /** @param {string | undefined} page */
  function turnTo(page) {
    after = page;
    refresh();
  }

  /**
   * @param {Listing[]} tables
   * @param {string | undefined} nextPage
   */
  function draw(tables, nextPage) {
    next = nextPage;
    more.hidden = !next && !after;
    more.textContent = next ? 'Next page' : 'First page';
    // Drawing the same list again would only lose the keyboard's place in it.
    const content = JSON.stringify([own, tables]);
    if (content === drawn) return;
    drawn = content;
    const ownRows = own.map((id) => {
      const listing = tables.find(({ table }) => table === id);
      return listing ? tableRow(listing, true) : unlistedRow(id);
    });
    const otherRows = tables
      .filter(({ table }) => !own.includes(table))
      .map((listing) => tableRow(listing, false));
    fill(list, ...ownRows, ...otherRows);
    if (!list.firstChild)
      fill(
        list,
        html('li', { class: 'empty' }, 'The hall is quiet. Open a table and invite a friend.'),
      );
  }

  /** @param {Game} game */
  function playTheHouse(game) {
    const seats = Math.min(game.seats.max, Math.max(2, game.seats.default));
    // Bots fill a table that would otherwise wait, and leave room for friends at any other.
    const bots = game.drop_in ? Math.min(1, seats - 1) : seats - 1;
    connection
      .insist({
        type: 'create',
        game: game.game,
        seats,
        bots: usualBots(game, seats, bots),
        private: true,
        turn_seconds: 0,
        key: game.game + key,
      })
      .then(({ table }) => location.assign(`#/table/${table}`), problem.show);
  }

  const timer = setInterval(refresh, REFRESH_MS);
  signal.addEventListener('abort', () => clearInterval(timer));
  return html(
    'div',
    { class: 'lobby' },
    html('h1', {}, 'What shall we play?'),
    problem.element,
    invitationsPanel(invitations, connection, signal),
    html(
      'div',
      { class: 'games' },
      ...[...games.values()].map((game) => gameCard(game, () => playTheHouse(game))),
    ),
    ratedGames().length > 0 && queue.element,
    panel('Tables', 'listing', list, more, codeForm()),
  );
}
