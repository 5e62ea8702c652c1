// Remembers who plays here. The browser knows several players, and each tab belongs to one.

/** @typedef {{name: string, token: string}} Player */

const KEY = 'dicehall.players';
const MOST_PLAYERS = 8;

/** Stands in for storage where the browser withholds it. @type {Player | undefined} */
let chosen;

/**
 * @param {'localStorage' | 'sessionStorage'} storage
 * @returns {Player[]}
 */
function load(storage) {
  try {
    /** @type {Player[]} */
    const players = JSON.parse(window[storage].getItem(KEY) ?? '[]');
    return players.filter(
      ({ name, token }) => typeof name === 'string' && typeof token === 'string',
    );
  } catch {
    return [];
  }
}

/**
 * @param {'localStorage' | 'sessionStorage'} storage
 * @param {Player[]} players
 */
function save(storage, players) {
  try {
    window[storage].setItem(KEY, JSON.stringify(players.slice(0, MOST_PLAYERS)));
  } catch {
    // The player then lasts as long as the page.
  }
}

/** The latest first. */
export function knownPlayers() {
  return load('localStorage');
}

/** A new tab takes the latest player, and keeps that one whatever other tabs do. */
export function currentPlayer() {
  chosen ??= load('sessionStorage').at(0) ?? knownPlayers().at(0);
  if (chosen) save('sessionStorage', [chosen]);
  return chosen;
}

/** @param {Player} player */
export function choose(player) {
  forget(player);
  chosen = player;
  save('localStorage', [player, ...knownPlayers()]);
}

/** @param {Player} player */
export function forget(player) {
  chosen = undefined;
  save('sessionStorage', []);
  save(
    'localStorage',
    knownPlayers().filter(({ token }) => token !== player.token),
  );
}
