// Follows a table's commits and checks each roll, as protocol/proof_checker.cpp does.

import { commitTo, diceFrom } from './proof.js';

/** @import { Update, Verdict } from '../types.js' */
/** @typedef {{seat: number, id: number, entropy: string}} Sent */

/** @type {(problem: string) => Verdict} */
const failure = (problem) => ({ mark: 'failed', problem });

export class ProofChecker {
  #practice;
  #commit;
  /** @type {Sent | null} */
  #unanswered = null;
  /** The viewer's entropy that the next roll must hold. @type {Sent | null} */
  #accepted = null;

  /** @param {{practice: boolean, commit?: string}} table */
  constructor({ practice, commit }) {
    this.#practice = practice;
    this.#commit = commit;
  }

  /** @param {Sent} action */
  sent(action) {
    this.#unanswered = action;
  }

  /**
   * Takes every update, in order.
   * @param {Update} update
   * @returns {Verdict | null} Null if there was nothing to prove and nothing amiss.
   */
  check(update) {
    if (this.#practice) return null;
    if (update.cause) this.#noteCause(update.cause);

    const rolls = update.events.filter(({ type }) => type === 'rolled');
    const rekeyed = update.events.some(({ type }) => type === 'rekeyed');
    let verdict = null;
    if (rolls.length > 1) {
      verdict = failure('two rolls share one proof');
    } else if (rolls.length === 1) {
      verdict = this.#checkRoll(update.proof, rolls[0].dice);
    } else if (!rekeyed && update.commit !== this.#commit && update.status !== 'over') {
      verdict = failure('the commit changed without a roll');
    }
    if (rolls.length > 0 || rekeyed) this.#accepted = null;
    this.#commit = update.commit;
    return verdict;
  }

  /** @param {NonNullable<Update['cause']>} cause */
  #noteCause({ seat, id, entropy }) {
    if (seat === this.#unanswered?.seat && id === this.#unanswered.id) {
      this.#accepted = this.#unanswered;
      this.#unanswered = null;
    } else if (seat === this.#accepted?.seat && entropy !== undefined) {
      this.#accepted = null; // The same seat spoke again, from another connection.
    }
  }

  /**
   * @param {Update['proof']} proof
   * @param {number[]} dice
   * @returns {Verdict}
   */
  #checkRoll(proof, dice) {
    if (typeof proof?.secret !== 'string' || !Array.isArray(proof.entropy) || !Array.isArray(dice)) {
      return failure('the roll came without a proof');
    }
    if (!/^[0-9a-f]{64}$/i.test(proof.secret) || commitTo(proof.secret) !== this.#commit) {
      return failure('the secret is not the one that was committed to');
    }
    if (diceFrom(proof, dice.length).some((face, index) => face !== dice[index])) {
      return failure('the dice do not follow from the proof');
    }
    if (!this.#accepted) return { mark: 'committed' };
    if (proof.entropy[this.#accepted.seat] !== this.#accepted.entropy) {
      return failure('your entropy was left out of the roll');
    }
    return { mark: 'verified' };
  }
}
