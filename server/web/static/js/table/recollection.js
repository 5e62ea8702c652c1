// Tells the updates that led to the position that a page has just joined.

import { ProofChecker } from '../fair/proof-checker.js';
import { NO_VERDICT } from '../fair/verdict.js';
import { nextFrame } from './frames.js';

/** @import { Verdict } from '../fair/verdict.js' */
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
 * A seat that seems not to have sealed may have done so before the first of the updates.
 * @param {Verdict} verdict
 * @param {Wire.Update[]} earlier
 * @returns {Verdict}
 */
function allowingForOlderSeals(verdict, earlier) {
  if (earlier[0].seq === 1) return verdict;
  /** @param {number} seat */
  const hasSealed = (seat) => earlier.some(({ cause }) => cause?.seat === seat && cause.seal);
  return {
    ...verdict,
    players: verdict.players.map((player) =>
      player.doubt === 'unsealed' && !hasSealed(player.about)
        ? { ...player, doubt: 'unseen' }
        : player,
    ),
  };
}

/**
 * @param {Wording} game
 * @param {Table} present
 * @param {Wire.Update[]} updates At least one, and the last of them led to `present`.
 * @returns {Frame[]}
 */
export function recollect(game, present, updates) {
  const [first, ...rest] = updates;
  const before = { ...present, seats: seatsBefore(present, updates) };
  const unknown = { entropy: undefined, seals: [], waiting: [] };
  const checker = new ProofChecker({ ...before, ...unknown, commit: first.commit });
  // The first update's proof answers a commit that this page has not seen, so only its seal counts.
  checker.check(first);
  const frames = [nextFrame(game, before, first, NO_VERDICT)];
  for (const update of rest) {
    const verdict = allowingForOlderSeals(checker.check(update), updates.slice(0, frames.length));
    frames.push(nextFrame(game, frames[frames.length - 1].table, update, verdict));
  }
  return frames;
}
