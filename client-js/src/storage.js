/**
 * Where a token and the chains of shares are kept, such as `localStorage`.
 * @typedef {object} Storage
 * @property {(key: string) => string | null} getItem
 * @property {(key: string, value: string) => void} setItem It must be kept once this returns.
 * @property {(key: string) => void} removeItem
 */

/** @returns {Storage} */
export function memoryStorage() {
  const items = new Map();
  return {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  };
}
