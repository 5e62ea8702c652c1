// Follows a table's commits and checks each roll, as common/proofs/proof_checker.cpp does.

import { commitTo, diceFrom } from './proof.js';

/** @import { Message, Table, Update, Verdict } from '../types.js' */
/** @typedef {{seat: number, id: number, entropy: string, commit?: string}} Sent */

/** @type {(problem: string) => Verdict} */
const failure = (problem) => ({ mark: 'failed', problem });

export class ProofChecker {
  #practice;
  #commit;
  #isHouse;
  /**
   * What the next proof must hold for each seat, where that is known. A server that could choose
   * even one entry could try values until it liked the dice.
   * @type {(string | undefined)[]}
   */
  #entropy;
  /** @type {Sent | null} */
  #unanswered = null;
  /** The viewer's part in the next roll. @type {Sent | null} */
  #accepted = null;

  /** @param {Table} table A `joined` message, or the first line of a log. */
  constructor({ practice, commit, seats, entropy }) {
    this.#practice = practice;
    this.#commit = commit;
    this.#isHouse = seats.map((occupant) => occupant?.strategy !== undefined);
    this.#entropy = seats.map((_, seat) => entropy?.[seat]);
  }

  /** @param {Sent} action */
  sent(action) {
    this.#unanswered = { ...action, commit: this.#commit };
  }

  /**
   * Takes every update, in order.
   * @param {Update} update
   * @returns {Verdict | null} Null if there was nothing to prove and nothing amiss.
   */
  check({ cause, events, status, proof, commit }) {
    if (this.#practice) return null;
    const meddled = cause?.entropy !== undefined && (cause.timeout || this.#isHouse[cause.seat]);
    if (cause) this.#noteCause(cause);
    for (const event of events) this.#noteSeating(event);

    const rolls = events.filter(({ type }) => type === 'rolled');
    const rekeyed = events.some(({ type }) => type === 'rekeyed');
    let verdict = null;
    if (rolls.length > 1) {
      verdict = failure('two rolls share one proof');
    } else if (meddled) {
      verdict = failure('the house or the clock added entropy');
    } else if (rolls.length === 1) {
      verdict = this.#checkRoll(proof, rolls[0].dice);
    } else if (!rekeyed && commit !== this.#commit && status !== 'over') {
      verdict = failure('the commit changed without a roll');
    }
    if (rolls.length > 0 || rekeyed) {
      this.#accepted = null;
      this.#entropy.fill('');
    }
    this.#commit = commit;
    return verdict;
  }

  /** @param {NonNullable<Update['cause']>} cause */
  #noteCause({ seat, id, entropy }) {
    if (seat === this.#unanswered?.seat && id === this.#unanswered.id) {
      this.#entropy[seat] = this.#unanswered.entropy;
      this.#accepted = this.#unanswered;
      this.#unanswered = null;
    } else if (entropy !== undefined && seat in this.#entropy) {
      this.#entropy[seat] = entropy;
      if (seat === this.#accepted?.seat) this.#accepted = null; // From another connection.
    }
  }

  /** @param {Message} event */
  #noteSeating({ type, seat, seats, strategy }) {
    if (type === 'started') this.#entropy = this.#entropy.slice(0, seats);
    if (type === 'seated') this.#isHouse[seat] = strategy !== undefined;
  }

  /**
   * @param {Update['proof']} proof
   * @param {number[]} dice
   */
  #checkRoll(proof, dice) {
    if (
      typeof proof?.secret !== 'string' ||
      !Array.isArray(proof.entropy) ||
      !Array.isArray(dice)
    ) {
      return failure('the roll came without a proof');
    }
    if (!/^[0-9a-f]{64}$/i.test(proof.secret) || commitTo(proof.secret) !== this.#commit) {
      return failure('the secret is not the one that was committed to');
    }
    if (diceFrom(proof, dice.length).some((face, index) => face !== dice[index])) {
      return failure('the dice do not follow from the proof');
    }
    return this.#checkEntropy(proof.entropy);
  }

  /**
   * @param {string[]} used
   * @returns {Verdict}
   */
  #checkEntropy(used) {
    if (used.length !== this.#entropy.length)
      return failure('the proof does not have one entropy a seat');
    let verified = this.#accepted !== null && this.#accepted.commit === this.#commit;
    for (const [seat, expected] of this.#entropy.entries()) {
      if (used[seat] === (expected ?? '')) continue;
      if (seat === this.#accepted?.seat) return failure('your entropy was left out of the roll');
      if (expected !== undefined) return failure('the proof has entropy that no seat sent');
      verified = false;
    }
    return { mark: verified ? 'verified' : 'committed' };
  }
}
