// A player's chain of shares for one table, kept in the browser so that it outlives the page.

import { sealOf, toHex } from '../fair/proof.js';
import { keyFor } from '../net/players.js';
import { drop, keysOf, load, save } from '../net/storage.js';

/**
 * The latest share sent is `seed`, hashed `depth` times. `against` is the seal that stood then.
 * @typedef {{seed: string, depth: number, against: string, sentAt: number}} Chain
 */

const PREFIX = keyFor('shares', '');
const MOST_TABLES = 100;
const SHARES_IN_A_CHAIN = 256;

/** @type {(key: string) => Chain | undefined} */
const chainAt = (key) =>
  load('localStorage', key).find(
    (chain) =>
      /^[0-9a-f]{64}$/.test(chain?.seed) && chain.depth >= 0 && chain.depth < SHARES_IN_A_CHAIN,
  );

/** @type {(seed: string, depth: number) => string} */
const shareAt = (seed, depth) => (depth > 0 ? shareAt(sealOf(seed), depth - 1) : seed);

/** Makes room for one more table, at the cost of those where nothing has been sent for longest. */
function dropAbandoned() {
  const tables = keysOf('localStorage')
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => ({ key, sentAt: chainAt(key)?.sentAt ?? 0 }))
    .sort((one, other) => other.sentAt - one.sentAt);
  for (const { key } of tables.slice(MOST_TABLES - 1)) drop('localStorage', key);
}

export class ShareChain {
  #key;

  /**
   * @param {string} player
   * @param {string} table
   */
  constructor(player, table) {
    this.#key = `${PREFIX}${player}.${table}`;
  }

  /**
   * The share for a `roll`, which also has it as its seal. `isNew` is false if it may have left the
   * device before.
   * @param {string} standing The seat's seal at the server.
   */
  next(standing) {
    // Read each time, since the player may have two tabs at the table.
    const kept = chainAt(this.#key);
    // A roll that was refused or lost goes again as it was, or the server could pick among tries.
    if (kept?.against === standing)
      return { entropy: shareAt(kept.seed, kept.depth), isNew: false };
    let { seed = '', depth = 0 } = kept ?? {};
    let entropy = depth > 0 ? shareAt(seed, --depth) : '';
    if (!entropy || sealOf(entropy) !== standing) {
      seed = toHex(crypto.getRandomValues(new Uint8Array(32)));
      entropy = shareAt(seed, (depth = SHARES_IN_A_CHAIN - 1));
    }
    if (!kept) dropAbandoned();
    // If saving fails, no older record may be left to call a sent share unsent.
    this.discard();
    save('localStorage', this.#key, [{ seed, depth, against: standing, sentAt: Date.now() }]);
    return { entropy, isNew: true };
  }

  /** When the seat is given up or the game is over. */
  discard() {
    drop('localStorage', this.#key);
  }
}
