// Chuck-a-Luck's betting mat.

import { diceTray, die } from '../../dice.js';
import { fill, html, loadStyle, setText } from '../../dom.js';
import { chip, moveButton, offer } from '../../widgets.js';

/** @import { Action, Presentation, Table } from '../../types.js' */
/** @typedef {{bet: string, number: number, wins_when: string, pays: number[]}} Bet */
/** @typedef {{credits: number, bets: string[], ready: boolean, last: {dice: number[], result: string} | null}} Gambler */

await loadStyle(new URL('view.css', import.meta.url));

const TOP_UP = 10;

/** @type {Record<string, string>} */
const RESULTS = { won: '★ You won!', lost: 'You lost.', no_bets: 'You had no bets.' };

/**
 * One bet's place on the mat.
 * @param {Bet} bet
 * @param {(action: Action) => void} act
 */
function createSpot({ bet, number, wins_when: winsWhen, pays }, act) {
  const onFace = number <= 6;
  const chips = html('span', { class: 'chips' });
  let held = false;
  const element = moveButton(
    String(number),
    onFace ? 'spot' : 'spot broad',
    () => act({ action: held ? 'cancel' : 'bet', bet }),
    onFace && die(number),
    html('b', {}, bet),
    !onFace && html('small', {}, ` ${winsWhen}`),
    html('small', { class: 'pays' }, ` pays ${pays.join(' · ')}`),
    chips,
  );
  element.title = `Wins when ${winsWhen}`;

  /**
   * @param {Table} table
   * @param {string[]} allowed
   */
  function draw({ state, seat }, allowed) {
    /** @type {(Gambler | null)[]} */
    const gamblers = state.seats;
    const backers = [...gamblers.keys()].filter((backer) => gamblers[backer]?.bets.includes(bet));
    held = seat !== null && backers.includes(seat);
    element.setAttribute('aria-pressed', String(held));
    offer(element, allowed.includes(held ? 'cancel' : 'bet'));
    fill(chips, ...backers.map(chip));
  }

  return { element, draw };
}

/** @type {(table: Table & {bets?: Bet[]}) => Bet[]} */
const betsAt = ({ bets = [] }) => bets;

/** @type {Presentation['view']} */
function view(first, act) {
  const dice = diceTray(3);
  const outcome = html('p', { class: 'outcome' });
  const purse = html('p', { class: 'purse' });
  const spots = betsAt(first).map((bet) => createSpot(bet, act));
  const moves = {
    roll: moveButton('R', 'primary', () => act({ action: 'roll' }), 'Roll'),
    clear: moveButton('C', '', () => act({ action: 'clear' }), 'Clear bets'),
    add_credits: moveButton(
      'A',
      'quiet',
      () => act({ action: 'add_credits', amount: TOP_UP }),
      `Add ${TOP_UP} credits`,
    ),
    reset: moveButton('N', 'quiet', () => act({ action: 'reset' }), 'Start afresh'),
  };
  const controls = html(
    'div',
    { class: 'controls' },
    html('div', { class: 'row moves' }, moves.roll, moves.clear),
    first.options.top_up && html('div', { class: 'row moves' }, moves.add_credits, moves.reset),
  );
  const layout = html(
    'div',
    { class: 'spots', role: 'group', 'aria-label': 'Bets' },
    ...spots.map(({ element }) => element),
  );

  return {
    stage: html('div', { class: 'mat' }, dice.element, html('div', {}, outcome, purse), layout),
    controls,

    async animate(event, tween) {
      if (event.type !== 'rolled') return;
      setText(outcome, 'The dice fall…');
      await dice.roll(event.dice, tween);
    },

    draw(table, allowed) {
      /** @type {Gambler | null} */
      const own = table.seat === null ? null : table.state.seats[table.seat];
      const short = allowed.includes('bet') && !allowed.includes('roll');
      /** @type {number[] | null} */
      const faces = short ? null : own ? (own.last?.dice ?? null) : table.state.dice;
      const result = RESULTS[own?.last?.result ?? ''] ?? '';
      dice.show(faces);
      if (short) setText(outcome, 'More bets than credits: take one back.');
      else if (faces)
        setText(outcome, `Total ${faces.reduce((sum, face) => sum + face)}. ${result}`);
      else setText(outcome, 'Each bet costs one credit.');

      setText(
        purse,
        own ? `Credits: ${own.credits.toLocaleString('en')} · Bets: ${own.bets.length}` : '',
      );
      controls.hidden = table.status !== 'playing' || !own;
      for (const spot of spots) spot.draw(table, allowed);
      for (const [action, move] of Object.entries(moves)) offer(move, allowed.includes(action));
    },
  };
}

/** @type {Partial<Presentation>} */
const presentation = {
  view,
  emblem: () => html('div', { class: 'emblem dice flourish' }, die(4), die(6), die(3)),
  mootOptions: ({ rounds }) => (rounds ? ['top_up'] : []),
  blankState: (seats) => ({ round: 0, dice: null, seats: Array(seats).fill(null) }),

  rules: (table) =>
    betsAt(table).map(
      ({ bet, wins_when: winsWhen, pays }) =>
        `The bet on ${bet} pays ${pays.join(' or ')} when ${winsWhen}.`,
    ),

  headline({ state, options, seat }) {
    const round = `Round ${state.round + 1}${options.rounds ? ` of ${options.rounds}` : ''}`;
    if (seat === null) return round;
    return `${round}: ${state.seats[seat].ready ? 'waiting for the others' : 'place your bets'}`;
  },

  standing({ state }, seat) {
    const gambler = state.seats[seat];
    if (!gambler) return '';
    const credits = `${gambler.credits.toLocaleString('en')} ${gambler.credits === 1 ? 'credit' : 'credits'}`;
    if (gambler.ready) return `ready · ${credits}`;
    return gambler.sitting_out ? `sitting out · ${credits}` : credits;
  },
};

export default presentation;
