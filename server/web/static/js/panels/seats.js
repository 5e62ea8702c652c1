// Who sits where, and how each is doing.

import { fill, html } from '../dom.js';
import { billing, nameOf } from '../table/narration.js';
import { chip } from '../widgets.js';

/** @import { Game, Table } from '../types.js' */

/**
 * @param {Game} game
 * @param {Table} table
 * @param {number} seat
 */
function seatRow(game, table, seat) {
  const occupant = table.seats[seat];
  const taken = occupant !== null;
  const vacancy = table.reserved?.[seat] ? 'Reserved seat' : 'Free seat';
  const due = table.waiting.some((turn) => turn.seat === seat);
  const idle = table.absent?.some((one) => one.seat === seat && one.idle) ?? false;
  return html(
    'li',
    { class: taken ? undefined : 'free', 'aria-current': due && 'true' },
    chip(seat),
    html('bdi', {}, taken || table.fixture ? nameOf(billing(table), seat) : vacancy),
    !taken && !!table.fixture && html('span', { class: 'tag' }, 'not here'),
    taken && occupant.bot && !occupant.strategy && html('span', { class: 'tag' }, 'bot'),
    seat === table.seat && html('span', { class: 'tag' }, 'you'),
    idle && html('span', { class: 'tag' }, 'idle'),
    taken && !idle && table.away.includes(seat) && html('span', { class: 'tag' }, 'away'),
    taken &&
      table.status !== 'open' &&
      html('span', { class: 'standing' }, game.ui.standing(table, seat)),
  );
}

/** @param {Game} game */
export function seatsPanel(game) {
  const element = html('ul', { class: 'panel seats', 'aria-label': 'Seats' });
  return {
    element,
    /** @param {Table} table */
    draw(table) {
      const listed = [...table.seats.keys()].filter(
        (seat) => table.seats[seat] || table.status === 'open' || table.fixture,
      );
      fill(element, ...listed.map((seat) => seatRow(game, table, seat)));
    },
  };
}
