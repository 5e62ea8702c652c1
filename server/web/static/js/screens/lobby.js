// The games on offer, the player's own tables, and everyone else's.

import { games, ratedGames, titleOf, usualBots } from '../catalog.js';
import { randomText } from '../dicehall.js';
import { html, refill } from '../dom.js';
import { codeBox } from '../panels/code-box.js';
import { invitationsPanel } from '../panels/invitations.js';
import { myGamesPanel } from '../panels/my-games.js';
import { myTournamentsPanel } from '../panels/my-tournaments.js';
import { queuePanel } from '../panels/queue.js';
import { button, nameList, panel, problemLine, tableLink } from '../widgets.js';

/** @import { Context, Game, Table } from '../types.js' */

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

/** @param {Wire.Listing} listing */
function tableRow({ table, game, status, seats, reserved, away }) {
  const names = seats.flatMap((occupant) => occupant?.name ?? []);
  const players = seats.filter((occupant) => occupant && !occupant.strategy).length;
  const free = seats.length - names.length;
  const about = html(
    'div',
    {},
    html('b', {}, titleOf(game)),
    ' ',
    html('span', { class: 'tag code' }, table),
    ' ',
    players > 0 && away.length === players && html('span', { class: 'tag' }, 'Nobody is there'),
    html(
      'p',
      {},
      `${status === 'open' ? 'Waiting' : 'Playing'} · ${names.length} of ${seats.length} · `,
      ...nameList(names),
    ),
  );
  return html(
    'li',
    {},
    about,
    free > 0 && !reserved && tableLink('table', table, 'Join'),
    tableLink('watch', table, 'Watch'),
  );
}

/** @param {Context} context */
export function lobbyScreen({ connect, signal, myGames, seeker }) {
  const problem = problemLine();
  const list = html('ul', { class: 'tables' });
  const more = button('Next page', () => turnTo(next), { hidden: true });
  const key = randomText();
  /** @type {Wire.Listing[] | undefined} */
  let listed;
  /** @type {string | undefined} */
  let after;
  /** @type {string | undefined} */
  let next;

  const connection = connect({
    online({ tournaments }) {
      myTournaments.follow(tournaments);
      refresh();
    },
    message(answer) {
      if (answer.type === 'tables') {
        ({ tables: listed, next } = answer);
        draw();
      }
      if (answer.type === 'update') myTournaments.hear(answer);
    },
  });
  const myTournaments = myTournamentsPanel(connection, myGames);

  function refresh() {
    if (!document.hidden) connection.send({ type: 'list', after, id: connection.newId() });
  }

  /** @param {string | undefined} page */
  function turnTo(page) {
    after = page;
    refresh();
  }

  function draw() {
    if (!listed) return;
    more.hidden = !next && !after;
    more.textContent = next ? 'Next page' : 'First page';
    const rows = listed
      .filter(({ seats }) => !seats.some((occupant) => occupant?.player === myGames.player))
      .map(tableRow);
    const quiet = html(
      'li',
      { class: 'empty' },
      'The hall is quiet. Open a table and invite a friend.',
    );
    refill(list, ...(rows.length > 0 ? rows : [quiet]));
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

  myGames.follow(draw, signal);
  const timer = setInterval(refresh, REFRESH_MS);
  signal.addEventListener('abort', () => clearInterval(timer));
  return html(
    'div',
    { class: 'lobby' },
    codeBox(),
    invitationsPanel(myGames, connection, signal),
    myTournaments.element,
    myGamesPanel(myGames, signal),
    html('h1', {}, 'What shall we play?'),
    problem.element,
    html(
      'div',
      { class: 'games' },
      ...[...games.values()].map((game) => gameCard(game, () => playTheHouse(game))),
    ),
    ratedGames().length > 0 && queuePanel(seeker, myGames, signal),
    panel(
      'Tournaments',
      'queue',
      html(
        'p',
        {},
        'For a class or a club: people enter by a link, and are taken from game to game.',
      ),
      html(
        'div',
        { class: 'row' },
        html('a', { class: 'button', href: '#/new-tournament' }, 'Hold a tournament'),
      ),
    ),
    panel('Other tables', 'listing', list, more),
  );
}
