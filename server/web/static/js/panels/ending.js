// What a finished table offers: a rematch, the replay and the statistics.

import { fill, html, setText } from '../dom.js';
import { nameOf } from '../table/narration.js';
import { button } from '../widgets.js';
import { statisticsPanel } from './statistics.js';

/** @import { Connection, Refusal } from '../net/connection.js' */
/** @import { Table } from '../types.js' */

/**
 * @param {Connection} connection
 * @param {string} id
 * @param {(refusal: Refusal) => void} refused
 */
export function createEnding(connection, id, refused) {
  const rematch = button('Rematch', askForRematch, { class: 'primary' });
  const replay = html('a', { class: 'button', href: `#/replay/${id}` }, 'Watch the replay');
  const offer = html('p', { role: 'status' });
  const element = html(
    'div',
    { class: 'ending', hidden: true },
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
      if (!justEnded) return;
      rematch.hidden = table.seat === null;
      connection
        .insist({ type: 'stats', table: id })
        .then((answer) => fill(statistics, statisticsPanel(table, answer.seats)), refused);
    },
  };
}
