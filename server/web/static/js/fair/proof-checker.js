// Follows one table's updates, in order, and checks each roll against what was promised. The twin of
// kit/proofs/proof_checker.cpp: tests/proofs/cases.json holds both to one rule.

import { commitTo, diceFrom, secretFrom } from './proof.js';
import { Shares } from './shares.js';
import { NO_VERDICT } from './verdict.js';

/** @import { Message, Table } from '../types.js' */
/** @import { Sent, Taken } from './shares.js' */
/** @import { Verdict } from './verdict.js' */

/**
 * What stood when the dice fell. `shown` has what the viewer was told of a cup, with its seat.
 * @typedef {Taken & {commit?: string, counts: number[], shown: [number, number[]][]}} Throw
 */

/** @type {(holds: unknown, problem: string) => asserts holds} */
function insist(holds, problem) {
  if (!holds) throw new Error(problem);
}

/** @type {(hash: unknown) => hash is string} */
const isHash = (hash) => typeof hash === 'string' && /^[0-9a-f]{64}$/i.test(hash);
/** @type {(one: unknown, other: unknown) => boolean} */
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export class ProofChecker {
  #practice;
  #sides;
  #commit;
  #chain;
  /** Null at the start of a chain, and undefined if it was not seen. @type {Wire.Proof | null | undefined} */
  #previous;
  /** @type {Throw | null} */
  #hidden = null;
  #shares;

  /** @param {Table} table A `joined` message, or the first line of a log. */
  constructor(table) {
    const { practice, sides = [6], commit, chain, rolls, shaken, cup } = table;
    this.#practice = practice;
    this.#sides = sides;
    this.#commit = commit;
    this.#chain = chain;
    this.#previous = rolls ? undefined : null;
    this.#shares = new Shares(table);
    if (!shaken) return;
    const about = table.seat ?? 0;
    /** @type {Verdict} */
    const verdict = { mark: 'committed', reason: { doubt: 'unseen', about } };
    this.#hidden = {
      ...shaken,
      shares: shaken.entropy ?? [],
      verdict,
      shown: cup ? [[about, cup]] : [],
    };
  }

  /** @param {Sent} share */
  sent(share) {
    this.#shares.noteSent(share);
  }

  /**
   * The viewer has been told that this is under the seat's cup, which is down.
   * @param {number} seat
   * @param {number[]} cup
   */
  shown(seat, cup) {
    const { shown = [] } = this.#hidden ?? {};
    // Two that differ are enough.
    if (shown.length < 2 && !isSame(shown[0], [seat, cup])) shown.push([seat, cup]);
  }

  /** The seat's latest, or "". @param {number} seat */
  sealOf(seat) {
    return this.#shares.sealOf(seat);
  }

  /**
   * @param {Wire.Update} update
   * @param {number} [viewer] The seat of the page's player before the update, even if they only look on.
   * @returns {Verdict}
   */
  check(update, viewer) {
    if (this.#practice) return NO_VERDICT;
    const isRekeyed = update.events.some(({ type }) => type === 'rekeyed');
    /** @type {Verdict} */
    let verdict;
    try {
      verdict = this.#follow(update, isRekeyed, viewer);
    } catch (cause) {
      verdict = { ...NO_VERDICT, mark: 'failed', problem: /** @type {Error} */ (cause).message };
      this.#shares.raise('after_failure');
    }
    this.#commit = update.commit;
    if (isRekeyed) this.#shares.clear();
    if (isRekeyed || update.chain !== undefined) {
      this.#shares.raise('new_chain');
      [this.#chain, this.#previous] = [update.chain, null];
    }
    return verdict;
  }

  /**
   * @param {Wire.Update} update
   * @param {boolean} isRekeyed
   * @param {number | undefined} viewer
   */
  #follow(update, isRekeyed, viewer) {
    insist(this.#shares.follow(update), 'the house or the clock added entropy');
    /** @type {Message[][]} */
    const [rolls, shakes, lifts] = ['rolled', 'shaken', 'lifted'].map((wanted) =>
      update.events.filter(({ type }) => type === wanted),
    );
    const endsAll = isRekeyed || update.status === 'over';
    const event = rolls[0] ?? shakes[0];
    insist(rolls.length + Math.max(shakes.length, lifts.length) <= 1, 'two rolls share one proof');
    insist(event || endsAll || update.commit === this.#commit, 'the commit changed without a roll');

    let verdict = NO_VERDICT;
    if (event) {
      const taken = this.#shares.take(update, event, viewer);
      const thrown = { ...taken, commit: this.#commit, counts: event.counts, shown: [] };
      if (!this.#chain) this.#shares.raise('no_chain');
      insist(!this.#takeHidden(), 'dice were thrown while the cups were down');
      if (shakes[0]) this.#hidden = thrown;
      else verdict = this.#checkRoll(event, this.#open(update, thrown), thrown);
    }
    if (lifts[0]) {
      const thrown = this.#takeHidden();
      insist(thrown, 'cups were lifted that had not been shaken');
      verdict = this.#checkLift(lifts[0], this.#open(update, thrown), thrown);
    }
    insist(!endsAll || !this.#takeHidden(), 'the cups were never lifted');
    return verdict;
  }

  #takeHidden() {
    const hidden = this.#hidden;
    this.#hidden = null;
    return hidden;
  }

  /**
   * Gives the update's proof, if it is that of the throw.
   * @param {Wire.Update} update
   * @param {Throw} thrown
   */
  #open({ proof }, { commit, shares, own }) {
    // One bad proof does not make the next look bad.
    const [chain, previous] = [this.#chain, this.#previous];
    [this.#chain, this.#previous] = [chain && (proof?.link ?? chain), undefined];
    insist(proof && Array.isArray(proof.entropy), 'the roll came without a proof');
    const { secret, entropy, link } = proof;
    insist(
      isHash(secret) && commitTo(secret) === commit,
      'the secret is not the one that was committed to',
    );
    this.#previous = proof;

    // A server that could choose even one share could try values until it liked the dice.
    insist(entropy.length === shares.length, 'the proof does not have one entropy a seat');
    insist(
      own === undefined || entropy[own] === shares[own],
      'your entropy was left out of the roll',
    );
    insist(isSame(entropy, shares), 'the proof has entropy that no seat sent');
    if (!chain) return proof;
    insist(isHash(link) && commitTo(link) === chain, 'the link is not the next of the chain');
    const follows = previous === undefined || secretFrom(link, previous) === secret.toLowerCase();
    insist(follows, 'the secret does not follow from the chain');
    return proof;
  }

  /** @type {(rolled: Message, proof: Wire.Proof, thrown: Throw) => Verdict} */
  #checkRoll = ({ dice, sides = 6 }, proof, { verdict }) => {
    // Each number of sides gives other faces, so the server must not be free to name one.
    insist(
      this.#sides.includes(sides) && sides >= 2 && sides <= 100,
      'the dice are not those of this game',
    );
    insist(
      Array.isArray(dice) && isSame(diceFrom(proof, dice.length, sides), dice),
      'the dice do not follow from the proof',
    );
    return verdict;
  };

  /** @type {(lifted: Message, proof: Wire.Proof, thrown: Throw) => Verdict} */
  #checkLift = ({ dice }, proof, { counts, shown, verdict }) => {
    const faces = diceFrom(proof, dice.flat().length);
    const cups = counts.map((count) => faces.splice(0, count));
    const fits = isSame(cups, dice) && cups.every((cup, seat) => cup.length === counts[seat]);
    insist(fits, 'the dice do not follow from the proof');
    insist(
      shown.every(([seat, cup]) => isSame(cups[seat], cup)),
      'your cup was changed',
    );
    return verdict;
  };
}
