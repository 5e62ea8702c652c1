// Whom a player does not want to hear, at any table. Only this browser knows.

import { keyFor } from './players.js';
import { load, save } from './storage.js';

/** Stands where a player's id would, for the whole of every chat. */
export const EVERYONE = 'everyone';
const MOST = 200;

/** @type {(viewer: string) => string[]} */
export const mutedBy = (viewer) => load('localStorage', keyFor('muted', viewer));

/**
 * @param {string} viewer
 * @param {string} player
 */
export function toggleMute(viewer, player) {
  const muted = mutedBy(viewer);
  const next = muted.includes(player) ? muted.filter((one) => one !== player) : [player, ...muted];
  save('localStorage', keyFor('muted', viewer), next.slice(0, MOST));
}
