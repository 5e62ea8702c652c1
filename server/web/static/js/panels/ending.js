// A finished table: the places, why it ended, the new ratings, the replay and the statistics.

import { fill, html, refill, setText } from '../dom.js';
import { wasPlayed } from '../table/frames.js';
import { billing, nameOf, tell } from '../table/narration.js';
import { ratingChange } from '../widgets.js';
import { placesOf } from './result.js';
import { statisticsPanel } from './statistics.js';

/** @import { Refusal } from '../dicehall.js' */
/** @import { Connection } from '../net/connection.js' */
/** @import { Game, Table } from '../types.js' */

/** A tap that was meant for the game must not land on what has taken its place. */
const DEAF_AT_FIRST_MS = 700;

/**
 * In the words of the event that ended it, which a latecomer has not heard.
 * @param {Game} game
 * @param {Table} table
 */
function whyItEnded(game, table) {
  const { outcome, fixture } = table;
  const seats = billing(table);
  if (!outcome || outcome.reason === 'finished') return '';
  const { winners, reason, unplayed } = outcome;
  if (unplayed && reason === 'abandoned') return 'The game never began. Ask for a new link.';
  const seat = seats.findIndex((_, index) => !winners.includes(index));
  if (reason === 'walkover')
    return winners.length > 0
      ? `A walkover: ${nameOf(seats, seat)} did not play.`
      : 'Neither came in time.';
  // A tournament's game is also lost by letting it stand still, which the outcome does not tell apart.
  if (reason === 'timed_out' && fixture)
    return `${winners.length > 0 ? nameOf(seats, seat) : 'Both'} ran out of time.`;
  if (reason === 'timed_out')
    return `${nameOf(seats, seat)} ran out of time too often in a row, and so loses.`;
  return tell(game, { type: reason === 'forfeited' ? reason : 'closed', seat, reason }, seats);
}

/** @param {Table} table */
function ratingLines({ ratings = [], seat: viewer, seats }) {
  return ratings
    .map(({ seat, before, after }) => {
      const whose = seat === viewer ? 'Your' : `${nameOf(seats, seat)}’s`;
      return `${whose} rating: ${ratingChange(before, after)}`;
    })
    .join('\n');
}

/**
 * @param {Connection} connection
 * @param {Game} game
 * @param {Table} first
 * @param {Element} sequel A rematch, or the way on in a tournament.
 * @param {(refusal: Refusal) => void} refused
 */
export function createEnding(
  connection,
  game,
  { table: id, rematch_of: earlier },
  sequel,
  refused,
) {
  const replay = html('a', { class: 'button', href: `#/replay/${id}` }, 'Watch the replay');
  const back = earlier
    ? html('a', { class: 'button', href: `#/table/${earlier}` }, 'To the last game')
    : html('a', { class: 'button', href: '#/' }, 'To the lobby');
  const places = html('div', { class: 'slot' });
  const why = html('p');
  const ratings = html('p', { class: 'ratings', role: 'status' });
  const element = html(
    'div',
    { class: 'ending', hidden: true },
    places,
    why,
    ratings,
    sequel,
    replay,
    back,
  );
  const statistics = html('div', { class: 'slot' });

  return {
    element,
    statistics,

    /** @param {Table} table */
    draw(table) {
      const justEnded = table.status === 'over' && element.hidden;
      const played = wasPlayed(table);
      if (table.status !== 'over') element.style.pointerEvents = 'none';
      if (justEnded) setTimeout(() => (element.style.pointerEvents = ''), DEAF_AT_FIRST_MS);
      element.hidden = statistics.hidden = table.status !== 'over';
      replay.hidden = !played;
      back.hidden = played || !!table.fixture;
      refill(places, !element.hidden && played && placesOf(game, table));
      setText(why, whyItEnded(game, table));
      setText(ratings, ratingLines(table));
      if (!justEnded || !played || !game.statistics?.length) return;
      connection
        .insist({ type: 'stats', table: id })
        .then((answer) => fill(statistics, statisticsPanel(game, table, answer.seats)), refused);
    },
  };
}
