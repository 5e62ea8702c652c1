// The page's part in one table's fair dice: it seals the viewer's shares, and checks every roll.

import { GameVerdict } from '../fair/game-verdict.js';
import { ProofChecker } from '../fair/proof-checker.js';
import { randomText } from '../net/connection.js';
import { nameOf } from './narration.js';
import { SealedShares } from './sealed-shares.js';

/** @import { Stamp, Table } from '../types.js' */

/**
 * @typedef {object} Findings
 * @property {GameVerdict | null} verdict Null if the page has missed a roll.
 * @property {number} failed The proofs that failed before the page's eyes, which no log can undo.
 */

export class DiceCheck {
  #takesSeals;
  #hasSeenAll;
  #failedEarlier;
  #checker;
  #shares;
  #verdict = new GameVerdict();

  /**
   * @param {Table} joined
   * @param {string} player
   * @param {DiceCheck} [earlier] The one that followed the table until a start or a restore.
   */
  constructor(joined, player, earlier) {
    this.#takesSeals = !joined.practice;
    this.#hasSeenAll = joined.rolls === 0;
    this.#failedEarlier = earlier?.findings.failed ?? 0;
    this.#checker = new ProofChecker(joined);
    this.#shares = new SealedShares(player, joined.table);
    if (joined.status === 'over') this.#shares.discard();
  }

  /** @returns {Findings} */
  get findings() {
    const failed = this.#failedEarlier + this.#verdict.failed;
    return { verdict: this.#hasSeenAll ? this.#verdict : null, failed };
  }

  /**
   * What an action is to be sent with. From now on its share counts as known to the server.
   * @param {number} seat
   * @param {string} action
   * @param {number} id
   * @returns {Stamp}
   */
  stamp(seat, action, id) {
    const { isNew, ...sent } = this.#takesSeals
      ? this.#shares.contribute(action === 'roll', this.#checker.sealOf(seat))
      : { entropy: randomText(), isNew: true };
    this.#checker.sent({ seat, id, entropy: sent.entropy, isNew });
    return { id, ...sent };
  }

  /**
   * Takes every update, in order.
   * @param {Wire.Update} update
   * @param {Table} before
   */
  check(update, before) {
    const verdict = this.#checker.check(update);
    this.#verdict.add(verdict, (seat) => nameOf(before.seats, seat));
    if (update.status === 'over') this.#shares.discard();
    return verdict;
  }

  giveUpSeat() {
    this.#shares.discard();
  }
}
