// The tables that a player has left and could sit at again, which no list of the server's has.

import { keyFor } from './players.js';
import { load, save } from './storage.js';

/** @import { Table } from '../types.js' */

const MOST = 3;
const KEPT_MS = 7 * 24 * 3600 * 1000;

/**
 * The latest first.
 * @param {string} player
 * @returns {{table: string, game: string, at: number}[]}
 */
export const leftTables = (player) =>
  load('localStorage', keyFor('left', player)).filter(({ at }) => Date.now() - at < KEPT_MS);

/** @param {Table} table */
export function noteLeaving({ table, game, viewer = '' }) {
  const others = leftTables(viewer).filter((one) => one.table !== table);
  const all = [{ table, game, at: Date.now() }, ...others];
  save('localStorage', keyFor('left', viewer), all.slice(0, MOST));
}
