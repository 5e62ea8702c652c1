// Tells the updates that led to the position that a page has just joined.

import { NO_VERDICT } from '../dicehall.js';
import { nextFrame } from './frames.js';

/** @import { Frame, Table, Wording } from '../types.js' */

/**
 * Who sat where before the updates. One who has left since is known by name only among `leavers`.
 * @param {Table} present
 * @param {Wire.Update[]} updates
 */
function seatsBefore({ seats, leavers = [] }, updates) {
  const events = updates.flatMap((update) => update.events);
  return seats.map((occupant, seat) => {
    const change = events.find((event) => event.seat === seat && /^(un)?seated$/.test(event.type));
    if (!change) return occupant;
    const leaver = leavers.find((one) => one.seat === seat);
    return change.type === 'unseated' && leaver ? { ...leaver, bot: false } : null;
  });
}

/**
 * @param {Wording} game
 * @param {Table} present
 * @param {Wire.Update[]} updates At least one, and the last of them led to `present`.
 * @returns {Frame[]}
 */
export function recollect(game, present, updates) {
  let table = { ...present, seats: seatsBefore(present, updates) };
  return updates.map((update) => {
    const frame = nextFrame(game, table, update, NO_VERDICT);
    table = frame.table;
    return frame;
  });
}
