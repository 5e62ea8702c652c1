// Puts a tournament's names, numbers and progress into words.

import { lookOf } from '../appearance.js';

/** @import { Person, Tournament } from '../types.js' */

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** Such as "2½". @param {number} points */
export const score = (points) =>
  points % 1 === 0.5 ? `${Math.floor(points) || ''}½` : String(points);

/** @param {number} points */
export const pointsIn = (points) =>
  `${score(points)} ${points === 0 || points > 1 ? 'points' : 'point'}`;

/** @param {Tournament} tournament */
export function progressOf({ status, reason, entrants, round, ...totals }) {
  if (status === 'open') return `Open for entries, ${entrants} so far`;
  if (status === 'over') return reason === 'finished' ? 'Finished' : 'Called off';
  const games = `${totals.games_finished} of ${counted(totals.games_in_all, 'game')} done`;
  return round ? `Round ${round} of ${totals.rounds_in_all}, ${games}` : games;
}

/**
 * The entrants' names, by player. Those that look alike get the end of the id, which unlike a rank stays.
 * @param {{standings: Person[]}} tournament
 */
export function namesIn({ standings }) {
  const looks = standings.map(({ name }) => lookOf(name));
  /** @param {string} look */
  const isShared = (look) => looks.indexOf(look) !== looks.lastIndexOf(look);
  return new Map(
    standings.map(({ player, name }, index) => [
      player,
      isShared(looks[index]) ? `${name} #${player.slice(-3)}` : name,
    ]),
  );
}
