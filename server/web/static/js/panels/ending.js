// A finished table: why it ended, the new ratings, a rematch, the replay and the statistics.

import { fill, html, setText } from '../dom.js';
import { nameOf, tell } from '../table/narration.js';
import { button, ratingChange } from '../widgets.js';
import { statisticsPanel } from './statistics.js';

/** @import { Connection, Refusal } from '../net/connection.js' */
/** @import { Game, Table } from '../types.js' */

/**
 * In the words of the event that ended it, which a latecomer has not heard.
 * @param {Game} game
 * @param {Table} table
 */
function whyItEnded({ events }, { outcome, seats }) {
  if (!outcome || outcome.reason === 'finished') return '';
  const { winners, reason } = outcome;
  if (reason !== 'forfeited') return tell(events, { type: 'closed', reason }, seats);
  const seat = seats.findIndex((_, index) => !winners.includes(index));
  return tell(events, { type: 'forfeited', seat }, seats);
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
 * @param {string} id
 * @param {(refusal: Refusal) => void} refused
 */
export function createEnding(connection, game, id, refused) {
  const rematch = button('Rematch', askForRematch, { class: 'primary' });
  const replay = html('a', { class: 'button', href: `#/replay/${id}` }, 'Watch the replay');
  const why = html('p');
  const ratings = html('p', { class: 'ratings', role: 'status' });
  const offer = html('p', { role: 'status' });
  const element = html(
    'div',
    { class: 'ending', hidden: true },
    why,
    ratings,
    offer,
    html('div', { class: 'row wrap' }, rematch, replay),
  );
  const statistics = html('div', { class: 'slot' });
  /** @type {Table['seats']} */
  let seats = [];

  function askForRematch() {
    connection
      .insist({ type: 'rematch', table: id })
      .then(({ table }) => location.assign(`#/table/${table}`), refused);
  }

  return {
    element,
    statistics,

    /** @param {number} seat */
    offeredBy(seat) {
      setText(offer, `${nameOf(seats, seat)} wants a rematch.`);
    },

    /** @param {Table} table */
    draw(table) {
      seats = table.seats;
      const justEnded = table.status === 'over' && element.hidden;
      element.hidden = statistics.hidden = table.status !== 'over';
      setText(why, whyItEnded(game, table));
      setText(ratings, ratingLines(table));
      if (!justEnded) return;
      rematch.hidden = table.seat === null;
      if (!game.statistics?.length) return;
      connection
        .insist({ type: 'stats', table: id })
        .then((answer) => fill(statistics, statisticsPanel(game, table, answer.seats)), refused);
    },
  };
}
