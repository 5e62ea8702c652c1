// A client's part in one table's fair dice: it sends the viewer's shares, and checks every roll.

import { GameVerdict } from './fair/game-verdict.js';
import { ProofChecker } from './fair/proof-checker.js';
import { ownSeat } from './view.js';

/** @import { Names } from './fair/verdict.js' */
/** @import { Stamp } from './moves-in-flight.js' */
/** @import { ShareChain } from './share-chain.js' */
/** @import { Joined, View } from './view.js' */
/** @import * as Wire from './wire.js' */

/**
 * @typedef {object} Findings
 * @property {GameVerdict} verdict On the rolls that the client has seen.
 * @property {boolean} hasSeenAll
 * @property {number} failed The proofs that failed before its eyes, which no log can undo.
 */

export class DiceCheck {
  #takesShares;
  #hasSeenAll;
  #checker;
  #shares;
  #verdict = new GameVerdict();

  /**
   * @param {Joined} joined
   * @param {ShareChain} shares
   * @param {DiceCheck} [earlier] The one that followed the table until a start or a restore.
   */
  constructor(joined, shares, earlier) {
    this.#takesShares = !joined.practice;
    this.#hasSeenAll = joined.rolls === 0 && !joined.seals.some(Boolean);
    this.#verdict.failed = earlier?.findings.failed ?? 0;
    this.#checker = new ProofChecker(joined);
    this.#shares = shares;
    if (joined.status === 'over') this.#shares.discard();
  }

  /** @returns {Findings} */
  get findings() {
    return { verdict: this.#verdict, hasSeenAll: this.#hasSeenAll, failed: this.#verdict.failed };
  }

  /**
   * What an action is to be sent with. From now on its share counts as known to the server.
   * @param {number} seat
   * @param {string} action
   * @param {number} id
   * @returns {Stamp}
   */
  stamp(seat, action, id) {
    if (!this.#takesShares || action !== 'roll') return { id };
    const { entropy, isNew } = this.#shares.next(this.#checker.sealOf(seat));
    this.#checker.sent({ seat, id, entropy, isNew });
    return { id, entropy, seal: entropy };
  }

  /**
   * @param {number} seat
   * @param {number[]} cup
   */
  shown(seat, cup) {
    this.#checker.shown(seat, cup);
  }

  /**
   * Takes every update, in order.
   * @param {Wire.Update} update
   * @param {View} before
   * @param {Names} nameOf
   */
  check(update, before, nameOf) {
    const verdict = this.#checker.check(update, ownSeat(before));
    this.#verdict.add(verdict, nameOf);
    if (update.status === 'over') this.#shares.discard();
    return verdict;
  }

  giveUpSeat() {
    this.#shares.discard();
  }
}
