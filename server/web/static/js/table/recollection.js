// Tells the updates that led to the position that a page has just joined.

import { ProofChecker } from '../fair/proof-checker.js';
import { nextFrame } from './frames.js';

/** @import { EventKind, Frame, Table, Update } from '../types.js' */

/**
 * Who sat where before the updates. One who has left since is known by name only among `leavers`.
 * @param {Table} present
 * @param {Update[]} updates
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
 * @param {EventKind[]} kinds
 * @param {Table} present
 * @param {Update[]} updates At least one, and the last of them led to `present`.
 * @returns {Frame[]}
 */
export function recollect(kinds, present, updates) {
  const [first, ...rest] = updates;
  const before = { ...present, seats: seatsBefore(present, updates) };
  // The first update's proof answers a commit that this page has not seen.
  const frames = [nextFrame(kinds, before, first, null)];
  const checker = new ProofChecker({ ...frames[0].table, entropy: undefined });
  for (const update of rest)
    frames.push(nextFrame(kinds, frames[frames.length - 1].table, update, checker));
  return frames;
}
