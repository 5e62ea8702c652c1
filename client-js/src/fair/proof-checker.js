// Follows one table's updates, in order, and checks each roll against what was promised. The twin of
// kit/proofs/proof_checker.cpp: tests/proofs/cases.json holds both to one rule.

import { commitTo, diceFrom, secretFrom } from './proof.js';
import { Shares } from './shares.js';
import { NO_VERDICT } from './verdict.js';

/** @import { Joined, Message } from '../view.js' */
/** @import * as Wire from '../wire.js' */
/** @import { Sent, Taken } from './shares.js' */
/** @import { Verdict } from './verdict.js' */

/**
 * What binds the server for the next roll. `previous` is null at the start of a chain, and undefined
 * if it was not seen.
 * @typedef {{commit?: string, chain?: string, previous?: Wire.Proof | null}} Promised
 */

/**
 * What stood when the dice fell. `shown` has what the viewer was told of a cup, with its seat.
 * @typedef {Taken & Promised & {counts: number[], shown: [number, number[]][]}} Throw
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
  /** @type {Promised} */
  #next;
  /** @type {Throw | null} */
  #hidden = null;
  #shares;

  /** @param {Joined} table A `joined` message, or the first line of a log. */
  constructor(table) {
    const { practice, sides = [6], commit, chain, rolls, shaken, cup } = table;
    this.#practice = practice;
    this.#sides = sides;
    this.#next = { commit, chain, previous: rolls ? undefined : null };
    this.#shares = new Shares(table);
    if (!shaken) return;
    const about = table.seat ?? 0;
    /** @type {Verdict} */
    const verdict = { mark: 'committed', reason: { doubt: 'unseen', about } };
    this.#hidden = { ...this.#next, ...shaken, shares: shaken.entropy ?? [], verdict, shown: [] };
    if (cup) this.shown(about, cup);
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
   * @param {number} [viewer] The seat of the client's player before the update, even if they only look on.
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
    if (isRekeyed) this.#shares.clear();
    if (isRekeyed || typeof update.chain === 'string') {
      this.#shares.raise('new_chain');
      this.#next = { chain: update.chain, previous: null };
    }
    this.#next.commit = update.commit;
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
    const isOver = update.status === 'over';
    const [event, revealed] = [rolls[0] ?? shakes[0], rolls[0] ?? lifts[0]];
    insist(rolls.length + Math.max(shakes.length, lifts.length) <= 1, 'two rolls share one proof');
    const isKept = update.commit === (isOver ? undefined : this.#next.commit);
    insist(event || isRekeyed || isKept, 'the commit changed without a roll');

    let thrown = this.#hidden;
    this.#hidden = null;
    if (event) {
      insist(!thrown, 'dice were thrown while the cups were down');
      const taken = this.#shares.take(update, event, viewer);
      thrown = { ...taken, ...this.#next, counts: event.counts, shown: [] };
      if (!thrown.chain) this.#shares.raise('no_chain');
    }
    if (!revealed) {
      insist(!thrown || !(isOver || isRekeyed), 'the cups were never lifted');
      this.#hidden = thrown;
      return NO_VERDICT;
    }
    insist(thrown, 'cups were lifted that had not been shaken');
    const proof = this.#open(update, thrown);
    // Each number of sides gives other faces, so the server must not be free to name one.
    const { dice, sides = 6 } = rolls[0] ?? { dice: revealed.dice };
    const isKnown = lifts[0] || (this.#sides.includes(sides) && sides >= 2 && sides <= 100);
    insist(isKnown, 'the dice are not those of this game');
    const faces = diceFrom(proof, dice.flat().length, sides);
    const dealt = rolls[0]
      ? faces
      : thrown.counts.map((count) =>
          Array.from({ length: Math.min(count, 100) }, () => faces.shift()),
        );
    insist(isSame(dealt, dice), 'the dice do not follow from the proof');
    for (const [seat, cup] of thrown.shown)
      insist(isSame(dealt[seat], cup), 'your cup was changed');
    return thrown.verdict;
  }

  /**
   * Gives the update's proof, if it is that of the throw.
   * @param {Wire.Update} update
   * @param {Throw} thrown
   */
  #open({ proof }, { commit, chain, previous, shares, own }) {
    insist(proof && Array.isArray(proof.entropy), 'the roll came without a proof');
    const { secret, entropy, link } = proof;
    // One bad proof does not make the next look bad.
    if (chain && this.#next.chain === chain) this.#next = { chain: link ?? chain, previous: proof };
    const isCommitted = isHash(secret) && commitTo(secret) === commit;
    insist(isCommitted, 'the secret is not the one that was committed to');
    // A server that could choose even one share could try values until it liked the dice.
    insist(entropy.length === shares.length, 'the proof does not have one entropy a seat');
    insist(entropy[own ?? -1] === shares[own ?? -1], 'your entropy was left out of the roll');
    insist(isSame(entropy, shares), 'the proof has entropy that no seat sent');
    if (!chain) return proof;
    insist(isHash(link) && commitTo(link) === chain, 'the link is not the next of the chain');
    const follows = previous === undefined || secretFrom(link, previous) === secret.toLowerCase();
    insist(follows, 'the secret does not follow from the chain');
    return proof;
  }
}
