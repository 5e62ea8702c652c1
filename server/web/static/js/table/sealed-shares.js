// The shares that a player has sealed at one table, kept in the browser so that they outlive the
// page. A share is found by its seal, so it does not matter which actions have arrived.

import { sealOf } from '../fair/proof.js';
import { randomText } from '../net/connection.js';
import { keyFor } from '../net/players.js';
import { drop, keysOf, load, save } from '../net/storage.js';

/** @typedef {{text: string, isSent: boolean, madeAt: number}} Share */

/**
 * What goes with one action. `isNew` is false if the entropy has been sent before.
 * @typedef {{entropy: string, isNew: boolean, seal?: string}} Contribution
 */

const PREFIX = keyFor('shares', '');
const MOST_TABLES = 100;

/** @type {(key: string) => Share[]} */
const sharesAt = (key) =>
  load('localStorage', key).filter(
    (share) => typeof share?.text === 'string' && /^[\w-]{1,64}$/.test(share.text),
  );

/** Makes room for one more table, at the cost of those where nothing has been sealed for longest. */
function dropAbandoned() {
  const tables = keysOf('localStorage')
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => ({ key, sealedAt: sharesAt(key).at(0)?.madeAt ?? 0 }))
    .sort((one, other) => other.sealedAt - one.sealedAt);
  for (const { key } of tables.slice(MOST_TABLES - 1)) drop('localStorage', key);
}

export class SealedShares {
  #key;

  /**
   * @param {string} player
   * @param {string} table
   */
  constructor(player, table) {
    this.#key = `${PREFIX}${player}.${table}`;
  }

  /**
   * A roll opens the standing seal and seals the next share. If its share is not here, any action
   * seals a new one.
   * @param {boolean} isRoll
   * @param {string} standing The seat's seal at the server.
   * @returns {Contribution}
   */
  contribute(isRoll, standing) {
    // Read each time, since the player may have two tabs at the table.
    const shares = sharesAt(this.#key);
    const sealed = shares.find(({ text }) => sealOf(text) === standing);
    if (sealed && !isRoll) return { entropy: randomText(), isNew: true };

    // An earlier action may still be on its way with a seal, so the next share stays the same.
    const spare = shares.find((share) => !share.isSent && share !== sealed);
    const next = spare ?? { text: randomText(), isSent: false, madeAt: Date.now() };
    if (shares.length === 0) dropAbandoned();
    // If saving fails, no older record may be left to call a sent share unsent.
    this.discard();
    save('localStorage', this.#key, sealed ? [next, { ...sealed, isSent: true }] : [next]);
    return {
      entropy: sealed?.text ?? randomText(),
      isNew: !sealed?.isSent,
      seal: sealOf(next.text),
    };
  }

  /** When the seat is given up or the game is over. */
  discard() {
    drop('localStorage', this.#key);
  }
}
