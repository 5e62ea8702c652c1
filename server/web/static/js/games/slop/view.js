// SLOP's board, dice and buttons, moved by its events.

import { diceTray } from '../../dice.js';
import { html, setText, svg } from '../../dom.js';
import { wasPlayed } from '../../table/frames.js';
import { nameOf, whoRolled } from '../../table/narration.js';
import { moveButton, offer } from '../../widgets.js';
import { ladder, snake } from './art.js';
import { boardField } from './board-field.js';
import { createBoard } from './board.js';
import { createPreview } from './preview.js';
import { createTokens } from './tokens.js';

/** @import { Presentation } from '../../types.js' */

const PREVIEW_KEY =
  'While you choose, the squares in the next player’s reach are outlined. Where it matters, the pale label is where they end up if you keep, and the purple one if you reverse.';

/** @type {Presentation['view']} */
function view(first, act, askForPreview) {
  const { options } = first;
  const preview = createPreview(askForPreview);
  const tokens = createTokens();
  const board = createBoard(options.board, svg('g', {}, preview.marks, tokens.element));
  const dice = diceTray(options.dice);
  const moves = {
    roll: moveButton('R', 'primary', () => act({ action: 'roll' }), 'Roll'),
    toggle: moveButton('T', 'reverse', () => act({ action: 'toggle' }), 'Reverse'),
    keep: moveButton('K', '', () => act({ action: 'keep' }), 'Keep'),
  };
  const buttons = html(
    'div',
    { class: 'row moves' },
    moves.roll,
    options.toggle && moves.toggle,
    options.toggle && moves.keep,
  );
  const roller = html('figcaption');
  const controls = html(
    'div',
    { class: 'controls' },
    html('figure', { class: 'throw' }, dice.element, roller),
    buttons,
  );
  let shown = first;

  return {
    stage: board.element,
    controls,
    advice: preview.words,

    async animate(event, tween) {
      switch (event.type) {
        case 'rolled':
          tokens.hush();
          setText(roller, whoRolled(shown, event));
          return dice.roll(event.dice, tween);
        case 'moved':
          return tokens.walk(event, tween);
        case 'knocked_back':
          await tokens.exclaim('Knockback!', event.from, tween);
          return tokens.walk(event, tween);
        case 'shielded':
          return tokens.exclaim('Shielded!', event.at, tween);
        case 'traversed':
          return tokens.slide(event, tween);
        case 'toggled':
          board.point(event.reversed);
          return tween(300);
      }
    },

    draw(table, allowed) {
      const { state, status, seat, seats, lastRoll } = (shown = table);
      preview.draw(table);
      board.point(state.reversed);
      tokens.draw(
        state.positions,
        seats.map(Boolean),
        status === 'playing' ? state.turn : state.winner,
      );
      if (!lastRoll) tokens.hush();
      dice.show(lastRoll?.dice ?? null);
      setText(roller, whoRolled(table, lastRoll));
      controls.hidden = status === 'open' || (status === 'over' && !wasPlayed(table));
      buttons.hidden = seat === null;
      for (const [action, move] of Object.entries(moves)) offer(move, allowed.includes(action));
    },
  };
}

/** @type {Partial<Presentation>} */
const presentation = {
  view,
  optionFields: { board: boardField },
  mootOptions: ({ dice }) => (dice > 1 ? ['finish'] : []),
  decisions: { keep: 'keeping', toggle: 'reversing' },
  rules: ({ options }) => [
    'A square marked ▲ or ▼ takes you to the square that it names.',
    ...(options.toggle ? [PREVIEW_KEY] : []),
  ],

  emblem: () =>
    svg(
      'svg',
      { class: 'emblem', viewBox: '0 0 400 170', 'aria-hidden': 'true' },
      ladder({ x: 70, y: 145 }, { x: 175, y: 25 }),
      ladder({ x: 320, y: 145 }, { x: 265, y: 25 }),
      snake({ x: 60, y: 60 }, { x: 370, y: 105 }, 0),
    ),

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

  standing: ({ state }, seat) =>
    state.positions[seat] ? `square ${state.positions[seat]}` : 'at the start',
};

export default presentation;
