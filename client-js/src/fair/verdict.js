// What the check of one update found, and its words. The twin of kit/proofs/verdict.cpp.

/** Why a player cannot rule out that a roll was chosen. The first two are those of the first rounds. */
export const DOUBTS = {
  none: '',
  no_share: '{} had not rolled yet',
  first_roll: 'these were the first rounds',
  no_player: 'only the house was playing',
  unseen: 'this page came after {}’s last roll',
  share_early: 'the server had seen your share before',
  share_missed: 'dice fell before your share had arrived',
  unopened: '{} did not open a seal, as happens on changing devices',
  stray_share: '{} added a share out of turn',
  rolled_twice: '{} rolled twice for one throw',
  unrolled: 'dice fell for {} without a roll',
  timed_out: 'the clock rolled for {}',
  came_or_left: 'someone came or left',
  new_chain: 'the server began a new chain',
  no_chain: 'this table has no chain',
  after_failure: 'an earlier proof failed',
};

/** @typedef {keyof typeof DOUBTS} Doubt */
/** `about` is the seat that gives rise to it. @typedef {{doubt: Doubt, about?: number}} Reason */
/** @typedef {(seat: number) => string} Names */

/**
 * `committed`: the dice follow from the committed secret and the announced shares. `verified`: also,
 * nobody could still choose after the viewer had sent a share.
 * @typedef {'committed' | 'verified' | 'failed'} Mark
 */

/**
 * @typedef {object} Verdict
 * @property {Mark | null} mark Null if no proof was due, as without a roll, or for a practice roll.
 * @property {string} [problem] Why it failed.
 * @property {Reason} reason That of the viewer's seat or, for a spectator, of any player. Unless this
 *   client sent that seat's share, it goes by the order of the updates.
 */

/** @type {Verdict} */
export const NO_VERDICT = { mark: null, reason: { doubt: 'none' } };

/** @param {Reason} reason */
export const isOfFirstRounds = ({ doubt }) => doubt === 'no_share' || doubt === 'first_roll';

/** @type {(reason: Reason, nameOf: Names) => string} */
export const textOf = ({ doubt, about = 0 }, nameOf) =>
  DOUBTS[doubt].replace('{}', () => nameOf(about));

/**
 * Says what was proved of a roll, or why no more was.
 * @param {Verdict} verdict
 * @param {Names} nameOf
 */
export function explain({ mark, problem, reason }, nameOf) {
  if (mark === 'failed') return `The proof failed: ${problem}.`;
  if (mark === 'verified')
    return 'Your share is in these dice, and since you sent it nobody could have chosen them.';
  if (reason.doubt === 'none')
    return 'The dice match their proof, and by the server’s record nobody could have chosen them.';
  return `The dice match their proof. They are not verified, since ${textOf(reason, nameOf)}.`;
}
