// Where the viewer stands in a tournament: the way in, the next opponent, and the way out.

import { html, refill } from '../dom.js';
import { button, counted } from '../widgets.js';
import { namesIn, pointsIn } from './words.js';

/** @import { Child } from '../dom.js' */

const OUT = {
  withdrawn: 'You have withdrawn.',
  removed: 'The organiser has removed you.',
  absent: 'You missed three games in a row, and so are out. The organiser can take you back.',
};

/**
 * @param {Wire.Tournament} tournament
 * @param {string} player
 * @returns {Child[]}
 */
function whatComes(tournament, player) {
  const next = tournament.games.find(({ status }) => status === 'waiting' || status === 'playing');
  const bye = tournament.games.at(-1)?.reason === 'bye' && 'You win this round by a bye. ';
  if (!next && (tournament.round ?? Infinity) < tournament.rounds_in_all)
    return [
      bye,
      'Your next opponent is drawn when this round is done. Stay here, and you are taken to the game.',
    ];
  if (!next) return [bye, 'You have no more games to play.'];
  const stay = ' Stay here, and you are taken to';
  if (tournament.system === 'round_robin') {
    const left = tournament.games.filter(({ status }) => status === 'waiting').length;
    return [`You have ${counted(left, 'game')} to come.${stay} each when your opponent is free.`];
  }
  const opponent = next.players.find((one) => one !== player) ?? '';
  const name = html('b', {}, html('bdi', {}, namesIn(tournament).get(opponent) ?? ''));
  return [
    'Next you meet ',
    name,
    `, in round ${next.round}.${stay} the game when you are both free.`,
  ];
}

/**
 * @param {Wire.Tournament} tournament
 * @param {Wire.TournamentRow} own
 * @returns {Child[]}
 */
function asEntrant(tournament, { status, player, rank, points }) {
  if (status !== 'in') return [OUT[status]];
  if (tournament.status === 'open')
    return [
      html('b', {}, 'You are in.'),
      ' Stay on this page, and you are taken to your first game when it starts.',
    ];
  if (tournament.status === 'playing') return whatComes(tournament, player);
  if (tournament.reason !== 'finished') return [];
  return [`You are number ${rank} of ${tournament.entrants}, with ${pointsIn(points)}.`];
}

/**
 * @param {Wire.Tournament} tournament
 * @param {string} player
 */
function asOutsider({ status, entrants, capacity, organiser }, player) {
  if (status === 'open')
    return entrants < capacity ? [] : [`It is full, with ${capacity} entrants. You can watch.`];
  if (status === 'over' || organiser.player === player) return [];
  return ['It has started, so it is too late to enter. You can watch.'];
}

/**
 * @param {string} player
 * @param {(type: 'enter' | 'withdraw') => void} request
 */
export function ownPlace(player, request) {
  const text = html('div', { role: 'status' });
  const enter = button('Enter', () => request('enter'), { class: 'primary' });
  const withdraw = button('Withdraw', askToWithdraw, { class: 'quiet' });
  let isPlaying = false;
  /** Before the start, whoever is out has no row that says why. @type {keyof OUT | undefined} */
  let left;

  function askToWithdraw() {
    const cost = isPlaying
      ? 'You lose all your remaining games, and cannot come back.'
      : 'You can enter again until it starts.';
    if (confirm(`Withdraw from the tournament? ${cost}`)) request('withdraw');
  }

  return {
    element: html('div', { class: 'own-place' }, text, enter, withdraw),

    /** @param {keyof OUT} how */
    noteLeaving(how) {
      left = how;
    },

    /**
     * @param {Wire.Tournament} tournament
     * @param {boolean} hasGame Whether the viewer's game has a table, which is then shown instead.
     */
    draw(tournament, hasGame) {
      const { status, standings, entrants, capacity } = tournament;
      const own = standings.find((entrant) => entrant.player === player);
      const outside = left ? [OUT[left]] : asOutsider(tournament, player);
      const words = own ? asEntrant(tournament, own) : outside;
      refill(text, !hasGame && words.length > 0 && html('p', { class: 'seeking' }, ...words));
      isPlaying = status === 'playing';
      enter.hidden = !!own || status !== 'open' || entrants >= capacity || left === 'removed';
      withdraw.hidden = own?.status !== 'in' || status === 'over';
    },
  };
}
