// Turns a table's log into frames, and checks every proof in it anew.

import { GameVerdict, ownSeat, ProofChecker } from '../dicehall.js';
import { fetchLog } from '../net/log.js';
import { nextFrame, stillFrame } from './frames.js';
import { nameOf } from './narration.js';

/** @import { Frame, Game, Table } from '../types.js' */

/**
 * @typedef {object} Recording
 * @property {Frame[]} frames
 * @property {GameVerdict} verdict
 * @property {boolean} whole False if it is only the beginning of the log.
 */

/**
 * @param {Game} game
 * @param {Table} joined Has what a log lacks, such as a game's own fields and, in format 1, the outcome.
 * @param {AbortSignal} signal
 * @returns {Promise<Recording>}
 */
export async function fetchRecording(game, joined, signal) {
  const [header, ...updates] = await fetchLog(joined.table, signal);
  if (!header) throw new Error('the log is empty');
  const state = game.ui.blankState(header.seats.length);
  const atFirst = {
    state,
    seq: 0,
    seat: null,
    waiting: [],
    away: [],
    absent: [],
    leavers: [],
    paused: false,
  };
  const noCups = { shaken: undefined, cup: undefined, lifted: undefined };
  const frames = [stillFrame({ ...joined, ...header, ...atFirst, ...noCups })];
  const checker = new ProofChecker(header);
  const verdict = new GameVerdict();
  for (const update of updates) {
    const before = frames[frames.length - 1].table;
    const found = checker.check(update, ownSeat(before));
    verdict.add(found, (seat) => nameOf(before.seats, seat));
    frames.push(nextFrame(game, before, update, found));
  }
  return { frames, verdict, whole: updates.length === header.updates };
}
