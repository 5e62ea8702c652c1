// Who sits where, and how each is doing.

import { html, refill } from '../dom.js';
import { freeSeats, isHost } from '../table/frames.js';
import { billing, nameOf } from '../table/narration.js';
import { button, chip } from '../widgets.js';

/** @import { Game, Table } from '../types.js' */

/** @typedef {(player: string, name: string) => void} Unseat */

/**
 * @param {Game} game
 * @param {Table} table
 * @param {number} seat
 * @param {Unseat} [unseat]
 */
function seatRow(game, table, seat, unseat) {
  const occupant = table.seats[seat];
  const billed = billing(table);
  const name = billed[seat] ? nameOf(billed, seat) : 'Reserved seat';
  const idle = table.absent?.some((one) => one.seat === seat && one.idle) ?? false;
  const tags = [
    !occupant && billed[seat] && 'not here',
    occupant?.bot && !occupant.strategy && 'bot',
    seat === table.seat && 'you',
    seat === table.host && seat !== table.seat && 'host',
    idle ? 'idle' : table.away.includes(seat) && 'away',
  ];
  const player = occupant?.strategy ? null : (occupant?.player ?? table.reserved?.[seat]);
  const isRemovable = isHost(table) && seat !== table.seat && table.status !== 'over';
  return html(
    'li',
    {
      class: occupant ? undefined : 'free',
      'aria-current': table.waiting.some((turn) => turn.seat === seat) && 'true',
    },
    chip(seat),
    html('bdi', {}, name),
    ...tags.map((tag) => !!tag && html('span', { class: 'tag' }, tag)),
    !!occupant &&
      table.status !== 'open' &&
      html('span', { class: 'standing' }, game.ui.standing(table, seat)),
    !!unseat &&
      !!player &&
      isRemovable &&
      button('×', () => unseat(player, name), {
        class: 'quiet unseat',
        'aria-label': `Take ${name} out`,
        'data-player': player,
      }),
  );
}

/**
 * @param {Game} game
 * @param {Unseat} [unseat] For the host.
 */
export function seatsPanel(game, unseat) {
  const element = html('ul', { class: 'panel seats', 'aria-label': 'Seats' });
  return {
    element,
    /** @param {Table} table */
    draw(table) {
      const free = table.status === 'open' ? freeSeats(table) : 0;
      const rows = [...table.seats.keys()]
        .filter((seat) => table.seats[seat] || table.reserved?.[seat] || table.fixture)
        .map((seat) => seatRow(game, table, seat, unseat));
      const vacancy = free === 1 ? 'Free seat' : `${free} free seats`;
      refill(element, ...rows, free > 0 && html('li', { class: 'free' }, vacancy));
    },
  };
}
