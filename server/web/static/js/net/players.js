// Remembers who plays here. The browser knows any number of players, and each tab belongs to one.
// A token goes only when someone asks for that: a server that refuses it may be on the wrong store.

import { sealOf } from '../dicehall.js';
import { drop, keysOf, load, save, watch } from './storage.js';

/** A guest has no `login_until`. @typedef {{name: string, token: string, player?: string, login_until?: number}} Player */

const KEY = 'dicehall.players';
/** The hashes of the tokens that were signed out, by which even a tab that slept drops its copy. */
const SIGNED_OUT = 'dicehall.signed-out';
const MOST_SIGNED_OUT = 200;

/**
 * @param {import('./storage.js').Storage} storage
 * @returns {Player[]}
 */
function playersIn(storage) {
  const gone = load('localStorage', SIGNED_OUT);
  return load(storage, KEY).filter(
    (known) =>
      typeof known?.name === 'string' &&
      typeof known.token === 'string' &&
      !gone.includes(sealOf(known.token)),
  );
}

/** @type {(one: Player, other: Player) => boolean} */
export const isSame = (one, other) =>
  one.token === other.token || (one.player !== undefined && one.player === other.player);

/** Each once, the latest first. */
export const knownPlayers = () =>
  playersIn('localStorage').filter(
    (one, index, all) => all.findIndex((other) => isSame(one, other)) === index,
  );

/** Each code gives a player another, and a store may know only one. @param {Player} player */
export function tokensOf(player) {
  const same = playersIn('localStorage').filter((one) => isSame(one, player));
  return [...new Set([...same, player].map(({ token }) => token))];
}

/**
 * A new tab takes the latest player, and keeps that one whatever other tabs do. Once that one is
 * signed out it has nobody, and never slips into another's games.
 */
export function currentPlayer() {
  const isNewTab = load('sessionStorage', KEY).length === 0;
  const chosen = playersIn(isNewTab ? 'localStorage' : 'sessionStorage').at(0);
  if (chosen || !isNewTab) save('sessionStorage', KEY, [chosen ?? null]);
  return chosen;
}

/**
 * The browser keeps one login, as its site does, or the next to use it could go on as the last.
 * @param {Player} player
 */
export function choose({ name, token, player, login_until }) {
  const chosen = { name, token, player, login_until };
  if (login_until) endLogins(chosen);
  const others = playersIn('localStorage').filter(
    (one) => one.token !== token && !(login_until && one.login_until),
  );
  save('sessionStorage', KEY, [chosen]);
  save('localStorage', KEY, [chosen, ...others]);
}

/** Notes what the server now says of the holder of a token. @param {Player} player */
export function amend(player) {
  for (const storage of /** @type {const} */ (['localStorage', 'sessionStorage'])) {
    const known = playersIn(storage);
    const amended = known.map((one) => (one.token === player.token ? { ...one, ...player } : one));
    // A needless write could undo what another tab is writing.
    if (JSON.stringify(amended) !== JSON.stringify(known)) save(storage, KEY, amended);
  }
}

/**
 * Names a list that belongs to a player, and so goes when they are signed out.
 * @param {string} kind
 * @param {string} player
 */
export const keyFor = (kind, player) => `dicehall.${kind}.${player}`;

/** @param {Player} player */
export function signOut(player) {
  const gone = [...tokensOf(player).map(sealOf), ...load('localStorage', SIGNED_OUT)];
  const others = playersIn('localStorage').filter((one) => !isSame(one, player));
  for (const key of keysOf('localStorage'))
    if (player.player && key.split('.')[2] === player.player) drop('localStorage', key);
  save('sessionStorage', KEY, [null]);
  save('localStorage', KEY, others);
  save('localStorage', SIGNED_OUT, gone.slice(0, MOST_SIGNED_OUT));
}

/** @param {Player} [except] */
export function endLogins(except) {
  const own = currentPlayer();
  for (const one of knownPlayers())
    if (one.login_until && one.player !== except?.player) signOut(one);
  if (own && !own.login_until) save('sessionStorage', KEY, [own]);
}

/**
 * @param {() => void} changed Another tab has signed someone in or out.
 * @param {AbortSignal} [signal]
 */
export const watchPlayers = (changed, signal) => watch([KEY, SIGNED_OUT], changed, signal);
