// A game's best ratings, and the player's own past games of every kind.

import { ratedGames, titleOf } from '../catalog.js';
import { fill, html } from '../dom.js';
import { button, panel, problemLine, ratingChange, standingsTable, tableLink } from '../widgets.js';

/** @import { Connection } from '../net/connection.js' */
/** @import { Context, Game } from '../types.js' */
/** @typedef {{player: string, name: string, bot: boolean, rating: number, deviation: number, games: number}} Standing */
/** @typedef {{table: string, game: string, ended: number, result: string, against: string[], rating?: number, rating_before?: number}} PastGame */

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
function pastRow({ table, game, ended, result, against, rating, rating_before: before }) {
  const facts = [titleOf(game), DATE.format(ended)];
  const about = html(
    'div',
    {},
    html('b', { class: 'result' }, result),
    against.length > 0 ? ' against ' : ' alone',
    ...against.flatMap((name, index) => [index > 0 && ', ', html('bdi', {}, name)]),
    html('p', {}, facts.join(' · ')),
    rating !== undefined && html('p', {}, `Rating: ${ratingChange(before, rating)}`),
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
    connection.insist({ type: 'history', all: true, before }).then(({ games, next }) => {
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

/** @param {Game} shown */
function gameTabs(shown) {
  const tabs = ratedGames().map(({ game, title }) =>
    html(
      'a',
      {
        class: 'button',
        href: `#/leaderboard/${game}`,
        'aria-current': game === shown.game && 'page',
      },
      title,
    ),
  );
  return html('nav', { class: 'row wrap tabs', 'aria-label': 'Rated games' }, ...tabs);
}

/**
 * @param {Context} context
 * @param {string} name A game's, or else the first rated one is shown.
 */
export function leaderboardScreen({ connect }, name) {
  const shown = ratedGames().find(({ game }) => game === name) ?? ratedGames().at(0);
  const problem = problemLine();
  const ratings = html('div', {}, 'Fetching the ratings…');
  const connection = connect({
    online({ player }) {
      if (!shown) return;
      connection
        .insist({ type: 'leaderboard', game: shown.game })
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
      !!shown &&
        panel(`${shown.title} ratings`, 'listing', gameTabs(shown), ratings, problem.element),
      historyPanel(connection),
    ),
  );
}
