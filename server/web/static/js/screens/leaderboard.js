// The best ratings, and the player's own past games.

import { fill, html } from '../dom.js';
import { GAMES } from '../games/games.js';
import { button, panel, problemLine, standingsTable, tableLink } from '../widgets.js';

/** @import { Connection } from '../net/connection.js' */
/** @import { Context } from '../types.js' */
/** @typedef {{player: string, name: string, bot: boolean, rating: number, deviation: number, games: number}} Standing */
/** @typedef {{table: string, game: string, ended: number, result: string, against: string[], rating?: number}} PastGame */

const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

/**
 * @param {Standing[]} players
 * @param {string} viewer
 */
function standings(players, viewer) {
  if (players.length === 0) return html('p', {}, 'Nobody is rated yet. Be the first!');
  const rows = players.map(({ player, name, bot, rating, deviation, games }, index) =>
    html(
      'tr',
      { 'aria-current': player === viewer && 'true' },
      html('td', {}, String(index + 1)),
      html(
        'th',
        { scope: 'row' },
        html('bdi', {}, name),
        ' ',
        bot && html('span', { class: 'tag' }, 'bot'),
        player === viewer && html('span', { class: 'tag' }, 'you'),
      ),
      html('td', {}, html('b', {}, String(rating)), html('small', {}, ` ±${2 * deviation}`)),
      html('td', {}, String(games)),
    ),
  );
  return standingsTable(
    'The ± narrows as a player plays more.',
    ['Rank', 'Player', 'Rating', 'Games'],
    rows,
  );
}

/** @param {PastGame} past */
function pastRow({ table, game, ended, result, against, rating }) {
  const facts = [GAMES.get(game)?.title ?? game, DATE.format(ended)];
  if (rating !== undefined) facts.push(`then rated ${rating}`);
  const about = html(
    'div',
    {},
    html('b', { class: 'result' }, result),
    against.length > 0 ? ' against ' : ' alone',
    ...against.flatMap((name, index) => [index > 0 && ', ', html('bdi', {}, name)]),
    html('p', {}, facts.join(' · ')),
  );
  return html('li', {}, about, tableLink('replay', table, 'Replay'));
}

/** @param {Connection} connection */
function historyPanel(connection) {
  const problem = problemLine();
  const list = html('ul', { class: 'tables' });
  const more = button('Earlier games', fetchPage);
  /** @type {number | undefined} */
  let before;

  function fetchPage() {
    more.hidden = true;
    connection.insist({ type: 'history', before }).then(({ games, next }) => {
      before = next;
      more.hidden = next === undefined;
      list.append(...games.map(pastRow));
      if (!list.firstChild)
        fill(list, html('li', { class: 'empty' }, 'You have finished no game yet.'));
    }, problem.show);
  }

  fetchPage();
  return panel('Your games', 'listing', list, more, problem.element);
}

/** @param {Context} context */
export function leaderboardScreen({ connect }) {
  const problem = problemLine();
  const ratings = html('div', {}, 'Fetching the ratings…');
  const connection = connect({
    online({ player }) {
      connection
        .insist({ type: 'leaderboard' })
        .then(({ players }) => fill(ratings, standings(players, player)), problem.show);
    },
  });
  document.title = 'Leaderboard · Dicehall';
  return html(
    'div',
    { class: 'lobby' },
    html(
      'div',
      { class: 'table-title' },
      html('h1', {}, 'Leaderboard'),
      html('a', { class: 'button quiet', href: '#/' }, 'To the lobby'),
    ),
    html(
      'div',
      { class: 'records' },
      panel('SLOP ratings', 'listing', ratings, problem.element),
      historyPanel(connection),
    ),
  );
}
