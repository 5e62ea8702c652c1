// A tournament's games: those to watch, and those of one entrant.

import { fill, html, refill } from '../dom.js';
import { button, counted, modal, panel, tableLink } from '../widgets.js';
import { namesIn } from './words.js';

const UNDECIDED = { waiting: 'To come', playing: 'Playing', cancelled: 'Called off' };

/** @type {Record<string, string>} */
const REASONS = {
  finished: '',
  bye: '',
  walkover: 'walkover',
  forfeited: 'given up',
  timed_out: 'on time',
};

/**
 * @param {Wire.TournamentGame} match
 * @param {string} player
 * @param {Map<string, string>} names
 * @param {boolean} hasRounds A round robin plays its rounds in no order.
 */
function matchRow(match, player, names, hasRounds) {
  const { round, players, status, table, points, reason, timeouts } = match;
  const seat = players.indexOf(player);
  const opponent = players[1 - seat];
  const result =
    status === 'over' ? ['Lost', 'Drew', 'Won'][2 * (points?.[seat] ?? 0)] : UNDECIDED[status];
  const facts = [
    hasRounds && `Round ${round}`,
    reason && (REASONS[reason] ?? 'closed by the server'),
    timeouts?.[seat] && counted(timeouts[seat], 'timeout'),
  ];
  const against = opponent
    ? [' against ', html('bdi', {}, names.get(opponent) ?? '')]
    : [' by a bye'];
  const about = html(
    'div',
    {},
    html('b', {}, result),
    ...against,
    html('p', {}, facts.filter(Boolean).join(' · ')),
  );
  const hasReplay = status === 'over' && reason !== 'walkover';
  return html(
    'li',
    {},
    about,
    !!table && status === 'playing' && tableLink('watch', table, 'Watch'),
    !!table && hasReplay && tableLink('replay', table, 'Replay'),
  );
}

/** @param {string} viewer */
export function playingPanel(viewer) {
  const list = html('ul', { class: 'tables' });
  const element = panel('Games to watch', 'listing', list);
  return {
    element,
    /** @param {Wire.Tournament} tournament */
    draw(tournament) {
      const names = namesIn(tournament);
      const others = tournament.playing.filter(({ players }) => !players.includes(viewer));
      const rows = others.map(({ players, table = '' }) => {
        const [first, second] = players.map((player) =>
          html('bdi', {}, names.get(player ?? '') ?? ''),
        );
        const about = html('div', {}, first, ' against ', second);
        return html('li', {}, about, tableLink('watch', table, 'Watch'));
      });
      element.hidden = rows.length === 0;
      refill(list, ...rows);
    },
  };
}

/**
 * @param {string} viewer
 * @param {(player: string, name: string) => boolean} remove Tells whether the organiser meant it.
 * @param {(player: string) => void} takeBack
 */
export function entrantSheet(viewer, remove, takeBack) {
  const content = html('div', { class: 'stack' });
  const element = modal('An entrant’s games', content);
  return {
    element,
    /**
     * @param {Wire.Tournament} tournament With that player's `games`.
     * @param {string} player
     */
    show(tournament, player) {
      const { status, organiser, standings, games } = tournament;
      const names = namesIn(tournament);
      const name = names.get(player) ?? '';
      const standing = standings.find((entrant) => entrant.player === player)?.status;
      const isIn = standing === 'in';
      const organises = status === 'playing' && organiser.player === viewer;
      const readmit = () => {
        takeBack(player);
        element.close();
      };
      const rows = games.map((match) =>
        matchRow(match, player, names, tournament.system === 'swiss'),
      );
      fill(
        content,
        // The focus starts here, so that a long list opens at its top.
        html('h2', { tabindex: -1, autofocus: true }, 'The games of ', html('bdi', {}, name)),
        organises &&
          !isIn &&
          standing !== 'withdrawn' &&
          button('Take back into the tournament', readmit),
        organises &&
          isIn &&
          player !== viewer &&
          button('Remove from the tournament', () => remove(player, name) && element.close()),
        html('ul', { class: 'tables' }, ...rows),
      );
      element.showModal();
    },
  };
}
