// Turns a table and its next update into the frame to show.

import { explain, seatsAfter, viewAfter } from '../dicehall.js';
import { billing, nameOf, tell } from './narration.js';

/** @import { Verdict } from '../dicehall.js' */
/** @import { Frame, Message, Table, Told, Wording } from '../types.js' */

/**
 * A choice is told together with the roll that led to it, which would otherwise be gone too soon.
 * @param {Told | undefined} earlier
 * @param {Told} told
 * @param {number | undefined} mover
 */
function latestOf(earlier, told, mover) {
  if (told.sentences.length === 0) return earlier;
  if (!earlier || mover === undefined || earlier.roller !== mover || told.roller !== undefined)
    return told;
  return { sentences: [...earlier.sentences, ...told.sentences] };
}

/**
 * @param {Wording} game
 * @param {Table} before
 * @param {Table} after
 * @param {Wire.Update} update
 * @param {Verdict} verdict
 * @returns {Frame}
 */
export function frameOf(game, before, after, update, verdict) {
  const { seq, cause } = update;
  /** @type {Message[]} */
  const events = update.events.map((event) =>
    cause?.timeout ? { ...event, byClock: true } : event,
  );
  let { seats } = before;
  const sentences = cause?.timeout
    ? [`${nameOf(seats, cause.seat)} runs out of time, and the clock acts for them.`]
    : [];
  for (const event of events) {
    const next = seatsAfter(seats, event);
    const named = event.type === 'unseated' ? seats : next;
    sentences.push(tell(game, event, billing({ seats: named, fixture: after.fixture })));
    seats = next;
  }
  const told = { sentences: sentences.filter(Boolean) };
  const { mark, problem } = verdict;
  const roll = events.find(({ type }) => type === 'rolled');
  const table = {
    ...after,
    lastProof: mark
      ? { mark, explanation: explain(verdict, (one) => nameOf(before.seats, one)) }
      : before.lastProof,
    lastRoll: roll ? { ...roll, cause, seq } : before.lastRoll,
    lastTold: latestOf(before.lastTold, { ...told, roller: roll?.seat }, cause?.seat),
  };
  return { table, events, ...told, problem };
}

/**
 * For an update of the past.
 * @type {(game: Wording, before: Table, update: Wire.Update, verdict: Verdict) => Frame}
 */
export const nextFrame = (game, before, update, verdict) =>
  frameOf(game, before, viewAfter(before, update), update, verdict);

/**
 * A frame in which nothing happens.
 * @param {Table} table
 * @returns {Frame}
 */
export function stillFrame(table) {
  return { table, events: [], sentences: [] };
}

/** False if it ended before it began. @param {Table} table */
export function wasPlayed({ outcome }) {
  return !outcome?.unplayed && outcome?.reason !== 'cancelled' && outcome?.reason !== 'walkover';
}

/** Whether leaving it, or three timeouts in a row, is a loss. @param {Table} table */
export function hasStakes({ rated, fixture }) {
  return rated || fixture !== undefined;
}

/** Whether the viewer sits there as its host. @param {Table} table */
export const isHost = ({ seat, host }) => seat !== null && seat === host;

/** Whether the viewer may do what the host would, if they were there. @param {Table} table */
export const standsIn = ({ seat, host, away }) =>
  seat !== null && host !== undefined && away.includes(host);

/** Whether whoever opened it has left before the start. @param {Table} table */
export const isOrphaned = ({ host, seats, creator, rematch_of: earlier }) =>
  host !== undefined && !earlier && seats[host]?.player !== creator;

/** Those that anyone may take. @param {Pick<Table, 'seats' | 'reserved'>} table */
export const freeSeats = ({ seats, reserved }) =>
  seats.filter((occupant, seat) => !occupant && !reserved?.[seat]).length;

/** Whether anyone but the viewer and the house has to do with it. @param {Table} table */
export const hasCompany = ({ seats, viewer }) =>
  seats.some((occupant) => occupant && !occupant.strategy && occupant.player !== viewer);
