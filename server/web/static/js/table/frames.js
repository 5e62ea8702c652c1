// Turns a table and its next update into the frame to show.

import { nameOf, tell } from './narration.js';

/** @import { ProofChecker } from '../fair/proof-checker.js' */
/** @import { EventKind, Frame, Table, Update } from '../types.js' */

/**
 * @param {EventKind[]} kinds
 * @param {Table} before Left as it is.
 * @param {Update} update
 * @param {ProofChecker} checker
 * @param {string} [viewer] The player whose seat to follow, since seats close up at the start.
 * @returns {Frame}
 */
export function nextFrame(kinds, before, update, checker, viewer) {
  const { seq, cause, events, status, state, waiting, commit } = update;
  const seats = [...before.seats];
  const sentences = cause?.timeout ? [`${nameOf(seats, cause.seat)} runs out of time.`] : [];
  for (const event of events) {
    if (event.type === 'seated')
      seats[event.seat] = {
        player: event.player,
        name: event.name,
        bot: event.bot,
        strategy: event.strategy,
      };
    sentences.push(tell(kinds, event, seats));
    if (event.type === 'unseated') seats[event.seat] = null;
  }
  seats.length = events.find(({ type }) => type === 'started')?.seats ?? seats.length;

  const seat = seats.findIndex((occupant) => occupant !== null && occupant.player === viewer);
  const reserved = status === 'open' ? before.reserved : undefined;
  const told = { sentences: sentences.filter(Boolean), verdict: checker.check(update) };
  const table = {
    ...before,
    ...{ seq, status, state, waiting, commit, reserved, seats },
    seat: seat < 0 ? null : seat,
    outcome: update.outcome ?? before.outcome,
    lastRoll: events.find(({ type }) => type === 'rolled') ?? before.lastRoll,
    lastTold: told.sentences.length > 0 ? told : before.lastTold,
  };
  return { table, events, ...told };
}

/**
 * A frame in which nothing happens.
 * @param {Table} table
 * @returns {Frame}
 */
export function stillFrame(table) {
  return { table, events: [], sentences: [], verdict: null };
}

/**
 * What the viewer may do, if anything.
 * @param {Table} table
 */
export function ownTurn(table) {
  return table.waiting.find(({ seat }) => seat === table.seat);
}
