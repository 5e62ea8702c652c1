// Remembers who plays here. The browser knows any number of players, and each tab belongs to one.

import { load, save } from './storage.js';

/**
 * `banned` is what the server last said, so that a reload offers no other way in before it answers.
 * @typedef {{name: string, token: string, player?: string, banned?: boolean}} Player
 */

const KEY = 'dicehall.players';

/**
 * @param {import('./storage.js').Storage} storage
 * @returns {Player[]}
 */
const playersIn = (storage) =>
  load(storage, KEY).filter(
    (known) => typeof known?.name === 'string' && typeof known.token === 'string',
  );

/** The latest first. */
export const knownPlayers = () => playersIn('localStorage');

/** A new tab takes the latest player, and keeps that one whatever other tabs do. */
export function currentPlayer() {
  const chosen = playersIn('sessionStorage').at(0) ?? knownPlayers().at(0);
  if (chosen) save('sessionStorage', KEY, [chosen]);
  return chosen;
}

/** A code gives a new token even to a player who is known here already. @param {Player} chosen */
export function choose(chosen) {
  const others = knownPlayers().filter(
    ({ token, player }) => token !== chosen.token && !(player && player === chosen.player),
  );
  save('sessionStorage', KEY, [chosen]);
  save('localStorage', KEY, [chosen, ...others]);
}

/** Notes what the server now says of the holder of a token. @param {Player} player */
export function amend(player) {
  for (const storage of /** @type {const} */ (['localStorage', 'sessionStorage'])) {
    const known = playersIn(storage).map((one) => (one.token === player.token ? player : one));
    save(storage, KEY, known);
  }
}

/** @param {Player} player */
export function forget(player) {
  const others = knownPlayers().filter(({ token }) => token !== player.token);
  save('sessionStorage', KEY, []);
  save('localStorage', KEY, others);
}
