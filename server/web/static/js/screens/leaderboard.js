// A game's best ratings, and the player's own past games of every kind; or those alone.

import { ratedGames } from '../catalog.js';
import { fill, html } from '../dom.js';
import { historyPanel } from '../panels/history.js';
import { panel, problemLine, recordsPage, standingsTable } from '../widgets.js';

/** @import { Context, Game, Message } from '../types.js' */

const ORDER =
  'Players are ranked by score: the rating less its ±, so that a few lucky games do not lead.';
const PROVISIONAL =
  'The ± narrows as a player plays more. While it is wide, a rating is provisional.';

/**
 * @param {Wire.Standing} standing
 * @param {boolean} own
 */
function standingRow({ name, bot, rating, games, rank, floor, provisional }, own) {
  const tags = [own && 'you', bot && 'bot', provisional && 'provisional'].flatMap((tag) =>
    tag ? [' ', html('span', { class: 'tag' }, tag)] : [],
  );
  const played = html('small', { class: 'below' }, games === 1 ? '1 game' : `${games} games`);
  return html(
    'tr',
    { 'aria-current': own && 'true' },
    html('td', {}, String(rank)),
    html('th', { scope: 'row' }, html('bdi', {}, name), ...tags, played),
    html('td', {}, html('b', {}, String(floor))),
    html('td', {}, String(rating), html('small', { class: 'below' }, `±${rating - floor}`)),
  );
}

/** @param {Message} leaderboard */
function standings({ players, you }) {
  if (players.length === 0) return [html('p', {}, 'Nobody is rated yet. Be the first!')];
  const isOwn = (/** @type {Wire.Standing} */ { player }) => player === you?.player;
  /** @type {Wire.Standing[]} */
  const shown = !you || players.some(isOwn) ? players : [...players, you];
  const rows = shown.map((standing) => standingRow(standing, isOwn(standing)));
  const own = you ? `Your rank is ${you.rank}.` : 'Finish a rated game to get a rank.';
  return [
    html('p', {}, html('b', {}, own), ' ', ORDER),
    standingsTable(PROVISIONAL, ['Rank', 'Player', 'Score', 'Rating'], rows),
  ];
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
    online() {
      if (!shown) return;
      connection
        .insist({ type: 'leaderboard', game: shown.game })
        .then((answer) => fill(ratings, ...standings(answer)), problem.show);
    },
  });
  return recordsPage(
    'Leaderboard',
    !!shown &&
      panel(`${shown.title} ratings`, 'listing', gameTabs(shown), ratings, problem.element),
    historyPanel(connection),
  );
}

/** @param {Context} context */
export const resultsScreen = ({ connect }) => recordsPage('Results', historyPanel(connect({})));
