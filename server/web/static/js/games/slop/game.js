// Snakes and Ladders on a Plane: its words and its options.

import { html, svg } from '../../dom.js';
import { nameOf } from '../../table/narration.js';
import { checkbox, field, range, select } from '../../widgets.js';
import { ladder, snake } from './art.js';
import { slopView } from './view.js';

const TWISTS = [
  {
    option: 'toggle',
    label: 'Reversal',
    rule: 'After moving, you may reverse every snake and ladder.',
  },
  {
    option: 'knockback',
    label: 'Knockback',
    rule: 'Land on an opponent to push them back a square.',
  },
  { option: 'shield', label: 'Shield', rule: 'The lowest roll never sends you down.' },
];
const EXACT_RULE = 'A roll past 100 does not move.';

/**
 * @param {string} name
 * @param {string} placeholder
 */
function pathsInput(name, placeholder) {
  const pattern = String.raw`\s*(\d+\s*-\s*\d+[,\s]*)*`;
  return html('input', {
    name,
    placeholder,
    pattern,
    title: `Pairs of squares, such as ${placeholder}`,
  });
}

/** @param {FormDataEntryValue | null} text Such as "16-8, 98-79". */
function readPaths(text) {
  return [...String(text).matchAll(/(\d+)\s*-\s*(\d+)/g)].map(([, from, to]) => [
    Number(from),
    Number(to),
  ]);
}

/** @type {import('../../types.js').Game} */
export const slop = {
  title: 'SLOP',
  blurb:
    'Snakes and Ladders on a Plane. Race to 100, knock rivals back, and turn every path around.',
  seats: { least: 2, usual: 2, solved: 2 },
  strategies: [
    ['simple', 'Simple'],
    ['perfect', 'Perfect (one against one only)'],
    ['spoiler', 'Spoiler'],
    ['random', 'Random'],
    ['never', 'Never reverses'],
  ],
  view: slopView,

  emblem: () =>
    svg(
      'svg',
      { class: 'emblem', viewBox: '0 0 400 170', 'aria-hidden': 'true' },
      ladder({ x: 70, y: 145 }, { x: 175, y: 25 }),
      ladder({ x: 320, y: 145 }, { x: 265, y: 25 }),
      snake({ x: 60, y: 60 }, { x: 370, y: 105 }, 0),
    ),

  optionFields: () => [
    field('Dice', select('dice', range(1, 10))),
    ...TWISTS.map(({ option, label, rule }) => checkbox(option, label, rule, true)),
    checkbox('exact', 'Exact finish', `${EXACT_RULE} One die only.`, false),
    html(
      'details',
      {},
      html('summary', {}, 'A board of your own'),
      field('Snakes, from head to tail', pathsInput('snakes', '16-8, 98-79')),
      field('Ladders, from foot to top', pathsInput('ladders', '4-14, 80-100')),
    ),
  ],

  readOptions(form) {
    const board = {
      snakes: readPaths(form.get('snakes')),
      ladders: readPaths(form.get('ladders')),
    };
    return {
      ...Object.fromEntries(TWISTS.map(({ option }) => [option, form.has(option)])),
      dice: Number(form.get('dice')),
      finish: form.has('exact') ? 'exact' : 'reach',
      board: board.snakes.length + board.ladders.length > 0 ? board : undefined,
    };
  },

  rules: ({ options }) => [
    'The first to square 100 wins. A square marked ▲ or ▼ takes you to the square that it names.',
    ...TWISTS.filter(({ option }) => options[option]).map(({ rule }) => rule),
    ...(options.finish === 'exact' ? [EXACT_RULE] : []),
  ],

  blankState: (seats) => ({
    phase: 'roll',
    turn: 0,
    positions: Array(seats).fill(0),
    reversed: false,
    winner: null,
  }),

  headline({ state, seat, seats }) {
    if (state.turn === seat)
      return state.phase === 'roll' ? 'Your turn: roll!' : 'Reverse the paths?';
    return `${nameOf(seats, state.turn)} ${state.phase === 'roll' ? 'to roll' : 'is deciding'}`;
  },

  winners: ({ state }) => (state.winner === null ? [] : [state.winner]),
  standing: ({ state }, seat) =>
    state.positions[seat] ? `square ${state.positions[seat]}` : 'at the start',
};
