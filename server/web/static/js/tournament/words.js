// Puts a tournament's names, numbers and progress into words.

import { tagsFor } from '../appearance.js';
import { counted } from '../widgets.js';

/** @import { Speaker } from '../types.js' */

/** Such as "2½". @param {number} points */
export const score = (points) =>
  points % 1 === 0.5 ? `${Math.floor(points) || ''}½` : String(points);

/** @param {number} points */
export const pointsIn = (points) =>
  `${score(points)} ${points === 0 || points > 1 ? 'points' : 'point'}`;

/** @param {Wire.Tournament} tournament */
export function progressOf({ status, reason, entrants, round, ...totals }) {
  if (status === 'open') return `Open for entries, ${entrants} so far`;
  if (status === 'over') return reason === 'finished' ? 'Finished' : 'Called off';
  const games = `${totals.games_finished} of ${counted(totals.games_in_all, 'game')} done`;
  return round ? `Round ${round} of ${totals.rounds_in_all}, ${games}` : games;
}

/**
 * The entrants' names, by player. Those that look alike get the end of the id, which unlike a rank stays.
 * @param {{standings: Wire.Person[]}} tournament
 */
export function namesIn({ standings }) {
  const tags = tagsFor(standings);
  return new Map(standings.map(({ player, name }) => [player, name + tags.get(player)]));
}

/**
 * The organiser and the entrants, as the chat labels them.
 * @param {Wire.Tournament} tournament
 * @returns {Speaker[]}
 */
export function membersOf({ organiser, standings }) {
  const tags = tagsFor(standings);
  const entrants = standings
    .filter(({ strategy }) => !strategy)
    .map(({ player, name }) => ({ player, name, tag: tags.get(player) ?? '' }));
  const isOrganiser = (/** @type {Wire.Person} */ { player }) => player === organiser.player;
  const tag = tagsFor([...standings, organiser]).get(organiser.player) ?? '';
  const head = entrants.find(isOrganiser) ?? { ...organiser, tag };
  return [
    { ...head, role: 'organiser' },
    ...entrants.filter((one) => !isOrganiser(one)).map((one) => ({ ...one, role: 'entrant' })),
  ];
}
