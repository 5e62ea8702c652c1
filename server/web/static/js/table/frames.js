// Turns a table and its next update into the frame to show.

import { explain } from '../fair/verdict.js';
import { billing, nameOf, tell } from './narration.js';

/** @import { Verdict } from '../fair/verdict.js' */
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
 * That of the page's player, even if they only look on.
 * @param {Pick<Table, 'seats' | 'viewer'>} table
 */
export function ownSeat({ seats, viewer }) {
  const seat = seats.findIndex((occupant) => occupant !== null && occupant.player === viewer);
  return seat < 0 ? undefined : seat;
}

/**
 * What the events change of the cups. The viewer's own comes in a message of its own.
 * @param {Message[]} events
 * @returns {Partial<Table>}
 */
function cupsAfter(events) {
  const last = events.filter(({ type }) => type === 'shaken' || type === 'lifted').at(-1);
  if (!last) return {};
  return { shaken: last.counts && { counts: last.counts }, cup: undefined, lifted: last.dice };
}

/**
 * A copy of the list, with any new name that the operator gives in `events`.
 * @template {{player?: string} | null} Someone
 * @param {Someone[]} people
 * @param {Message[]} events
 */
function renamed(people, events) {
  return people.map((one) => {
    const event = events.find(({ type, player }) => type === 'renamed' && player === one?.player);
    return event ? { ...one, name: event.name } : one;
  });
}

/**
 * @param {Wording} game
 * @param {Table} before Left as it is.
 * @param {Wire.Update} update
 * @param {Verdict} verdict
 * @param {string} [viewer] The player whose seat to follow, since seats close up at the start.
 * @returns {Frame}
 */
export function nextFrame(game, before, update, verdict, viewer) {
  const { seq, cause, status, state, waiting, absent, commit, paused } = update;
  /** @type {Message[]} */
  const events = update.events.map((event) =>
    cause?.timeout ? { ...event, byClock: true } : event,
  );
  const seats = renamed(before.seats, events);
  const leavers = renamed(before.leavers ?? [], events);
  const fixture = before.fixture && {
    ...before.fixture,
    players: renamed(before.fixture.players, events),
  };
  const sentences = cause?.timeout
    ? [`${nameOf(seats, cause.seat)} runs out of time, and the clock acts for them.`]
    : [];
  for (const event of events) {
    const replaced = event.strategy && before.status === 'playing' && before.seats[event.seat];
    if (event.type === 'seated' && replaced) leavers.push({ ...replaced, seat: event.seat });
    if (event.type === 'seated')
      seats[event.seat] = {
        player: event.player,
        name: event.name,
        bot: event.bot,
        strategy: event.strategy,
      };
    sentences.push(tell(game, event, billing({ seats, fixture })));
    if (event.type === 'unseated') seats[event.seat] = null;
  }
  seats.length = events.find(({ type }) => type === 'started')?.seats ?? seats.length;

  const isFreed = (/** @type {number} */ seat) =>
    events.some((event) => event.seat === seat && /^(unseated|released)$/.test(event.type));
  const kept = before.reserved?.map((player, seat) => (isFreed(seat) ? null : player));
  const reserved = status === 'open' ? kept : undefined;
  const told = { sentences: sentences.filter(Boolean) };
  const { mark, problem } = verdict;
  const roll = events.find(({ type }) => type === 'rolled');
  const table = {
    ...before,
    ...{ seq, status, state, waiting, absent, commit, paused, reserved, seats, leavers, fixture },
    ...cupsAfter(events),
    seat: ownSeat({ seats, viewer }) ?? null,
    lastProof: mark
      ? { mark, explanation: explain(verdict, (one) => nameOf(before.seats, one)) }
      : before.lastProof,
    outcome: update.outcome ?? before.outcome,
    closes_at: closesAfter(before, update),
    lastRoll: roll ? { ...roll, cause, seq } : before.lastRoll,
    lastTold: latestOf(before.lastTold, { ...told, roller: roll?.seat }, cause?.seat),
  };
  return { table, events, ...told, problem };
}

/**
 * When a table closes, if it stands still after this update.
 * @param {Record<string, any>} table
 * @param {Record<string, any>} update
 * @returns {number | undefined}
 */
export const closesAfter = ({ closes_after_ms: ms }, { at }) => ms && at && at + ms;

/**
 * A frame in which nothing happens.
 * @param {Table} table
 * @returns {Frame}
 */
export function stillFrame(table) {
  return { table, events: [], sentences: [] };
}

/**
 * What the viewer may do, if anything.
 * @param {Table} table
 */
export function ownTurn(table) {
  return table.waiting.find(({ seat }) => seat === table.seat);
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
