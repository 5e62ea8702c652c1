// When the server will close a table or a tournament that stands still.

import { html } from '../dom.js';

/** @import { Table } from '../types.js' */

const DAY = new Intl.DateTimeFormat(undefined, { day: 'numeric', month: 'long' });
const TIME = new Intl.DateTimeFormat(undefined, { timeStyle: 'short' });
/** From so near, the day alone would not say whether there is time. */
const NEAR_MS = 3 * 24 * 3600 * 1000;

/**
 * Nothing where a clock keeps the game going.
 * @param {Pick<Table, 'game' | 'status' | 'turn_seconds' | 'closes_at' | 'epoch'>} table
 */
export function closingNote({ game, status, turn_seconds: clock, closes_at: at, epoch = 0 }) {
  const mayStand = status === 'open' || (status === 'playing' && !clock && game !== 'tournament');
  if (at === undefined || !mayStand) return null;
  const time = at - epoch - performance.now() < NEAR_MS ? `, ${TIME.format(at)},` : '';
  const unless = status === 'open' ? 'if nothing happens' : 'if nobody moves';
  return html('p', { class: 'closing' }, `Closes on ${DAY.format(at)}${time} ${unless}.`);
}
