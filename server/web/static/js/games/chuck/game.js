// Chuck-a-Luck: its words and its options.

import { die } from '../../dice.js';
import { html } from '../../dom.js';
import { checkbox, field } from '../../widgets.js';
import { chuckView } from './view.js';

/** @type {import('../../types.js').Game} */
export const chuck = {
  title: 'Chuck-a-Luck',
  blurb: 'Three dice, nine bets and ten play credits. Sit down at any time and take on the house.',
  seats: { least: 1, usual: 8 },
  strategies: [['simple', 'Simple']],
  view: chuckView,

  emblem: () => html('div', { class: 'emblem dice flourish' }, die(4), die(6), die(3)),

  optionFields: () => [
    field(
      'Rounds (the most credits then wins)',
      html('input', { name: 'rounds', type: 'number', min: 1, placeholder: 'No end' }),
    ),
    checkbox('top_up', 'Top-ups', 'Players may add credits, if the game has no end.', true),
  ],

  readOptions: (form) =>
    form.get('rounds') ? { rounds: Number(form.get('rounds')) } : { top_up: form.has('top_up') },

  rules: ({ options, bets = [] }) => [
    'A bet costs one credit, and what it pays includes that stake. The dice fall when everyone has pressed Roll.',
    ...(options.rounds ? [`The most credits after round ${options.rounds} wins.`] : []),
    ...bets.map(
      ({ bet, wins_when: winsWhen, pays }) =>
        `The bet on ${bet} pays ${pays.join(' or ')} when ${winsWhen}.`,
    ),
  ],

  blankState: (seats) => ({ round: 0, dice: null, seats: Array(seats).fill(null) }),

  headline({ state, options, seat }) {
    const round = `Round ${state.round + 1}${options.rounds ? ` of ${options.rounds}` : ''}`;
    if (seat === null) return round;
    return `${round}: ${state.seats[seat].ready ? 'waiting for the others' : 'place your bets'}`;
  },

  winners: ({ state }) => state.winners ?? [],

  standing({ state }, seat) {
    const gambler = state.seats[seat];
    if (!gambler) return '';
    const credits = `${gambler.credits.toLocaleString('en')} ${gambler.credits === 1 ? 'credit' : 'credits'}`;
    if (gambler.ready) return `ready · ${credits}`;
    return gambler.sitting_out ? `sitting out · ${credits}` : credits;
  },
};
