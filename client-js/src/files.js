// Storage for Node and Bun.

import fs from 'node:fs';
import { dirname, resolve } from 'node:path';
import process from 'node:process';

/**
 * Keeps each item in a private file, which is replaced whole, so that a power cut leaves it.
 * @param {string} folder It is made if need be.
 * @param {(key: string) => string} nameOf Names a key's file.
 * @returns {import('./storage.js').Storage}
 */
export function fileStorage(folder, nameOf = encodeURIComponent) {
  const fileOf = (/** @type {string} */ key) => resolve(folder, nameOf(key));
  return {
    getItem(key) {
      try {
        return fs.readFileSync(fileOf(key), 'utf8');
      } catch (error) {
        const { code, message } = /** @type {NodeJS.ErrnoException} */ (error);
        if (code === 'ENOENT') return null;
        throw new Error(`${fileOf(key)} cannot be read: ${message}`, { cause: error });
      }
    },

    setItem(key, value) {
      const file = fileOf(key);
      fs.mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
      fs.writeFileSync(`${file}.partial`, value, { mode: 0o600, flush: true });
      fs.renameSync(`${file}.partial`, file);
      if (process.platform === 'win32') return; // It cannot sync a folder.
      const synced = fs.openSync(dirname(file), 'r');
      fs.fsyncSync(synced);
      fs.closeSync(synced);
    },

    removeItem: (key) => fs.rmSync(fileOf(key), { force: true }),
  };
}
