// Keeps lists in the browser's storage, or for as long as the page where the browser withholds it.

import { hallPath } from './site.js';

/** @typedef {'localStorage' | 'sessionStorage'} Storage */

/** @type {Map<string, any[]>} */
const unsaved = new Map();

/** Halls under different paths of a host share its storage. @param {string} key */
const ownKey = (key) => (hallPath() ? `${hallPath()} ${key}` : key);

/**
 * @param {Storage} storage
 * @param {string} key
 * @returns {any[]}
 */
export function load(storage, key) {
  try {
    return (
      unsaved.get(storage + key) ?? [...JSON.parse(window[storage].getItem(ownKey(key)) ?? '[]')]
    );
  } catch {
    return [];
  }
}

/**
 * @param {Storage} storage
 * @param {string} key
 * @param {unknown[]} list
 */
export function save(storage, key, list) {
  try {
    window[storage].setItem(ownKey(key), JSON.stringify(list));
    unsaved.delete(storage + key);
  } catch {
    unsaved.set(storage + key, list);
  }
}

/** For the library, all of whose items are lists. @type {import('../dicehall.js').Storage} */
export const keptInTheBrowser = {
  getItem(key) {
    const list = load('localStorage', key);
    return list.length > 0 ? JSON.stringify(list) : null;
  },
  setItem(key, text) {
    // If saving fails, no older record may be left to call a sent share unsent.
    drop('localStorage', key);
    save('localStorage', key, JSON.parse(text));
  },
  removeItem: (key) => drop('localStorage', key),
};

/**
 * @param {Storage} storage
 * @param {string} key
 */
export function drop(storage, key) {
  unsaved.delete(storage + key);
  if (keysOf(storage).includes(key)) window[storage].removeItem(ownKey(key));
}

/** Those of the lists that the browser has saved. @param {Storage} storage */
export function keysOf(storage) {
  try {
    const prefix = ownKey('');
    return Object.keys(window[storage])
      .filter((key) => key.startsWith(prefix))
      .map((key) => key.slice(prefix.length));
  } catch {
    return [];
  }
}

/**
 * @param {string[]} keys In `localStorage`.
 * @param {() => void} changed Another tab has changed one, or may have while this page was frozen.
 * @param {AbortSignal} [signal]
 */
export function watch(keys, changed, signal) {
  const watched = keys.map(ownKey);
  addEventListener('storage', ({ key }) => key && watched.includes(key) && changed(), { signal });
  addEventListener('pageshow', ({ persisted }) => persisted && changed(), { signal });
}
