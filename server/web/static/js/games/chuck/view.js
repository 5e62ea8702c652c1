// Chuck-a-Luck's betting mat.

import { diceTray, die } from '../../dice.js';
import { fill, html, setText } from '../../dom.js';
import { wasPlayed } from '../../table/frames.js';
import { chip, moveButton, offer } from '../../widgets.js';
import { credits, latestRound, outcomeOf, purseOf, shortfallOf } from './words.js';

/** @import { Action, Presentation, Table } from '../../types.js' */

const TOP_UP = 10;
/** Long enough that the second half of a double tap on Roll finds it greyed. */
const LOOK_AT_DICE_MS = 450;

/**
 * The seats, with the viewer's bets as they will be once the server has answered.
 * @param {Table} table
 * @returns {(Wire.ChuckGambler | null)[]}
 */
function gamblersAt({ state, seat, unanswered = [] }) {
  if (seat === null || !state.seats[seat]) return state.seats;
  const bets = new Set(state.seats[seat].bets);
  for (const { action, bet } of unanswered) {
    if (action === 'bet') bets.add(bet);
    if (action === 'cancel') bets.delete(bet);
    if (action === 'clear') bets.clear();
  }
  return Object.assign([...state.seats], { [seat]: { ...state.seats[seat], bets: [...bets] } });
}

/**
 * One bet's place on the mat.
 * @param {Wire.ChuckBetGuide} bet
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
   * @param {(Wire.ChuckGambler | null)[]} gamblers
   * @param {number | null} seat
   * @param {string[]} allowed
   * @param {string[]} paid The viewer's bets that won the last roll.
   */
  function draw(gamblers, seat, allowed, paid) {
    const backers = [...gamblers.keys()].filter((backer) => gamblers[backer]?.bets.includes(bet));
    held = seat !== null && backers.includes(seat);
    element.setAttribute('aria-pressed', String(held));
    element.classList.toggle('paid', paid.includes(bet));
    offer(element, allowed.includes(held ? 'cancel' : 'bet'));
    fill(chips, ...backers.map(chip));
  }

  return { element, draw };
}

/** @type {(table: Table & {bets?: Wire.ChuckBetGuide[]}) => Wire.ChuckBetGuide[]} */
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
    reset: moveButton('N', 'quiet', reset, 'Start afresh'),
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

  function reset() {
    if (confirm('Start afresh? Your credits and bets will be lost.')) act({ action: 'reset' });
  }

  return {
    stage: html('div', { class: 'mat' }, dice.element, html('div', {}, outcome, purse), layout),
    controls,

    async animate(event, tween) {
      if (event.type !== 'rolled') return;
      setText(outcome, 'The dice fall…');
      await dice.roll(event.dice, tween);
      await tween(LOOK_AT_DICE_MS);
    },

    draw(table, allowed) {
      const { seat, state, status, options } = table;
      const gamblers = gamblersAt(table);
      const own = seat === null ? null : gamblers[seat];
      const short = own && status === 'playing' && own.bets.length > own.credits;
      const paid = own?.bets.length ? [] : (latestRound(own, state.dice)?.winning_bets ?? []);
      dice.show(short ? null : state.dice);
      setText(outcome, short ? shortfallOf(own, options.top_up) : outcomeOf(own, state.dice));
      setText(purse, own ? purseOf(own) : '');
      controls.hidden = status === 'open' || !own || !wasPlayed(table);
      for (const spot of spots) spot.draw(gamblers, seat, allowed, paid);
      for (const [action, move] of Object.entries(moves)) offer(move, allowed.includes(action));
    },
  };
}

/** @type {Partial<Presentation>} */
const presentation = {
  view,
  quickActions: ['bet', 'cancel', 'clear', 'add_credits'],
  emblem: () => html('div', { class: 'emblem dice flourish' }, die(4), die(6), die(3)),
  mootOptions: ({ rounds }) => (rounds ? ['top_up'] : []),
  blankState: (seats) => ({ round: 0, dice: null, seats: Array(seats).fill(null) }),

  headline({ state, options, seat }) {
    const round = `Round ${state.round + 1}${options.rounds ? ` of ${options.rounds}` : ''}`;
    if (seat === null) return round;
    const { ready, sitting_out: sittingOut } = state.seats[seat];
    if (sittingOut) return `${round}: bet to rejoin`;
    return `${round}: ${ready ? 'waiting for others' : 'place your bets'}`;
  },

  standing({ state }, seat) {
    const gambler = state.seats[seat];
    if (!gambler) return '';
    const { ready, sitting_out: sittingOut, too_late: tooLate } = gambler;
    return [
      tooLate && 'cannot win',
      ready && 'ready',
      sittingOut && 'sitting out',
      credits(gambler.credits),
    ]
      .filter(Boolean)
      .join(' · ');
  },
};

export default presentation;
