// Follows one table's updates, in order, and checks each roll against what was promised. The twin of
// kit/proofs/proof_checker.cpp: tests/proofs/cases.json holds both to one rule.

import { commitTo, diceFrom } from './proof.js';
import { Malformed, Shares } from './shares.js';
import { NO_VERDICT } from './verdict.js';

/** @import { Message, Table } from '../types.js' */
/** @import { Sent } from './shares.js' */
/** @import { Verdict } from './verdict.js' */

/** @type {(problem: string) => Verdict} */
const failure = (problem) => ({ ...NO_VERDICT, mark: 'failed', problem });

/** @param {unknown} value */
const isText = (value) => typeof value === 'string';

export class ProofChecker {
  #practice;
  #sides;
  #commit;
  #shares;

  /** @param {Table} table A `joined` message, or the first line of a log. */
  constructor(table) {
    this.#practice = table.practice;
    this.#sides = table.sides ?? [6];
    this.#commit = table.commit;
    this.#shares = new Shares(table);
  }

  /** @param {Sent} share */
  sent(share) {
    this.#shares.noteSent(share);
  }

  /** The seat's latest, or "". @param {number} seat */
  sealOf(seat) {
    return this.#shares.sealOf(seat);
  }

  /**
   * @param {Wire.Update} update
   * @returns {Verdict}
   */
  check(update) {
    if (this.#practice) return NO_VERDICT;
    const { events, commit } = update;
    const rolls = events.filter(({ type }) => type === 'rolled');
    const rekeyed = events.some(({ type }) => type === 'rekeyed');
    let verdict;
    try {
      verdict = this.#follow(update, rolls, rekeyed);
    } catch (cause) {
      if (!(cause instanceof Malformed)) throw cause;
      verdict = failure(cause.message);
      this.#shares.distrustWhatWasSent();
    }
    if (rolls.length > 0 || rekeyed) this.#shares.beginAnew();
    else if (commit !== this.#commit) this.#shares.distrustWhatWasSent();
    this.#commit = commit;
    return verdict;
  }

  /**
   * @param {Wire.Update} update
   * @param {Message[]} rolls
   * @param {boolean} rekeyed
   * @returns {Verdict}
   */
  #follow(update, rolls, rekeyed) {
    const { cause, status, proof, commit } = update;
    const meddled =
      cause?.entropy !== undefined && (cause.timeout || this.#shares.isHouse(cause.seat));
    const unopened = this.#shares.follow(update);

    let verdict = NO_VERDICT;
    if (rolls.length > 1) {
      verdict = failure('two rolls share one proof');
    } else if (meddled) {
      verdict = failure('the house or the clock added entropy');
    } else if (rolls.length === 1) {
      verdict = this.#checkRoll(proof, rolls[0]);
    } else if (!rekeyed && commit !== this.#commit && status !== 'over') {
      verdict = failure('the commit changed without a roll');
    }
    return { ...verdict, unopened };
  }

  /**
   * @param {Wire.Update['proof']} proof
   * @param {Message} rolled
   * @returns {Verdict}
   */
  #checkRoll(proof, { dice, sides = 6 }) {
    if (!isText(proof?.secret) || !Array.isArray(proof.entropy) || !proof.entropy.every(isText))
      return failure('the roll came without a proof');
    if (!/^[0-9a-f]{64}$/i.test(proof.secret) || commitTo(proof.secret) !== this.#commit)
      return failure('the secret is not the one that was committed to');
    // Each number of sides gives other faces, so the server must not be free to name one.
    if (!this.#sides.includes(sides) || sides < 2 || sides > 100)
      return failure('the dice are not those of this game');
    if (
      !Array.isArray(dice) ||
      diceFrom(proof, dice.length, sides).some((face, at) => face !== dice[at])
    )
      return failure('the dice do not follow from the proof');
    const objection = this.#shares.objectionTo(proof.entropy);
    return objection ? failure(objection) : { ...NO_VERDICT, ...this.#shares.judge(proof.entropy) };
  }
}
