// What the check of one update found, and its words. The twin of kit/proofs/verdict.cpp.

/**
 * Why a player cannot rule out that a roll was steered. From `unsealed` on, they are about another
 * seat, which spoke after the player.
 * @satisfies {Record<string, (other: string) => string>}
 */
const REASONS = {
  no_share: () => 'no share of yours was in it',
  share_missed: () => 'it fell before your latest share had arrived',
  share_early: () => 'the server had seen your share before it committed',
  unseen: () => 'a share was sent before this page came',
  unsealed: (other) =>
    `${other}’s client did not seal its share ahead, which none can on its first move`,
  sealed_late: (other) => `${other}’s seal came after you had sent your share`,
  unopened: (other) => `${other}’s share was not the sealed one, as happens on changing devices`,
  timed_out: (other) => `${other} ran out of time, and so opened no seal`,
  came_or_left: () => 'someone came or left after you had sent your share',
};

/** @typedef {'none' | keyof typeof REASONS} Doubt */
/** `about` gives rise to the doubt. @typedef {{seat: number, doubt: Doubt, about: number}} PlayerVerdict */
/** @typedef {(seat: number) => string} Names */

/**
 * `committed`: the dice follow from the committed secret and the announced shares. `verified`: also,
 * nobody could still choose after the viewer had sent a share.
 * @typedef {'committed' | 'verified' | 'failed'} Mark
 */

/**
 * @typedef {object} Verdict
 * @property {Mark | null} mark Null without a roll, or for a practice roll.
 * @property {string} problem Why it failed.
 * @property {PlayerVerdict[]} players For a roll whose proof holds: all who sit at the table, but for
 *   the house. The viewer is judged by when it sent its share, and the others by the order of the updates.
 * @property {number[]} unopened The seats that let a seal pass in this update.
 */

/** @type {Verdict} */
export const NO_VERDICT = { mark: null, problem: '', players: [], unopened: [] };

/** @param {Verdict} verdict */
export const isProved = ({ mark }) => mark === 'committed' || mark === 'verified';

/** Whether no player has a doubt. @param {Verdict} verdict */
export const isUnsteered = ({ players }) =>
  players.length > 0 && players.every(({ doubt }) => doubt === 'none');

/**
 * Says what was proved of a roll, or why no more was.
 * @param {Verdict} verdict
 * @param {number | null} viewer
 * @param {Names} nameOf
 */
export function explain(verdict, viewer, nameOf) {
  if (verdict.mark === 'failed') return `The proof failed: ${verdict.problem}.`;
  if (verdict.mark === 'verified')
    return 'Your share was in this roll, and once you had sent it nobody could still choose theirs.';
  const own = verdict.players.find(({ seat }) => seat === viewer);
  if (!own) {
    return isUnsteered(verdict)
      ? 'The dice match their proof, and by the server’s record no one could steer them.'
      : 'The dice match their proof, but not every player can rule out steering.';
  }
  if (own.doubt === 'none')
    return 'The dice match their proof. By the server’s record your share was in them and no one could steer them, but this page did not send it.';
  const reason = REASONS[own.doubt](nameOf(own.about));
  return `The dice match their proof, but steering is not ruled out: ${reason}.`;
}
