// A player's chain of shares for one table, kept in storage so that it outlives the client.

import { sealOf, toHex } from './fair/proof.js';

/** @import { Storage } from './storage.js' */

/**
 * The latest share sent is `seed`, hashed `depth` times. `against` is the seal that stood then.
 * @typedef {{seed: string, depth: number, against: string}} Chain
 */

const MOST_TABLES = 100;
const SHARES_IN_A_CHAIN = 256;

/** @type {(seed: string, depth: number) => string} */
const shareAt = (seed, depth) => (depth > 0 ? shareAt(sealOf(seed), depth - 1) : seed);

/** @param {Chain} chain */
const isWhole = (chain) =>
  /^[0-9a-f]{64}$/.test(chain?.seed) && chain.depth >= 0 && chain.depth < SHARES_IN_A_CHAIN;

export class ShareChain {
  #storage;
  /** Lists the tables where the player has a chain, the latest first. */
  #index;
  #table;

  /**
   * @param {Storage} storage
   * @param {string} player
   * @param {string} table
   */
  constructor(storage, player, table) {
    this.#storage = storage;
    this.#index = `dicehall.shares.${player}`;
    this.#table = table;
  }

  /**
   * The share for a `roll`, which also has it as its seal. `isNew` is false if it may have left the
   * device before.
   * @param {string} standing The seat's seal at the server.
   */
  next(standing) {
    const key = this.#keyOf(this.#table);
    // Read each time, since the player may have two tabs at the table.
    const kept = this.#list(key).find(isWhole);
    // A roll that was refused or lost goes again as it was, or the server could pick among tries.
    if (kept?.against === standing)
      return { entropy: shareAt(kept.seed, kept.depth), isNew: false };
    let { seed = '', depth = 0 } = kept ?? {};
    let entropy = depth > 0 ? shareAt(seed, --depth) : '';
    if (!entropy || sealOf(entropy) !== standing) {
      seed = toHex(crypto.getRandomValues(new Uint8Array(32)));
      entropy = shareAt(seed, (depth = SHARES_IN_A_CHAIN - 1));
    }
    if (!kept) this.#keepOnly([this.#table, ...this.#others]);
    this.#storage.setItem(key, JSON.stringify([{ seed, depth, against: standing }]));
    return { entropy, isNew: true };
  }

  /** When the seat is given up or the game is over. */
  discard() {
    if (this.#storage.getItem(this.#keyOf(this.#table)) === null) return;
    this.#storage.removeItem(this.#keyOf(this.#table));
    this.#keepOnly(this.#others);
  }

  /** @param {string} table */
  #keyOf(table) {
    return `${this.#index}.${table}`;
  }

  get #others() {
    return this.#list(this.#index).filter((table) => table !== this.#table);
  }

  /** A game that ends while the client is away leaves its chain behind. @param {string[]} tables */
  #keepOnly(tables) {
    for (const table of tables.splice(MOST_TABLES)) this.#storage.removeItem(this.#keyOf(table));
    if (tables.length === 0) this.#storage.removeItem(this.#index);
    else this.#storage.setItem(this.#index, JSON.stringify(tables));
  }

  /**
   * Without what is damaged, play goes on with a new chain.
   * @param {string} key
   * @returns {any[]}
   */
  #list(key) {
    const text = this.#storage.getItem(key);
    try {
      return [...JSON.parse(text ?? '[]')];
    } catch {
      return [];
    }
  }
}
