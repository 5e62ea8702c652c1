// SLOP's board, dice and buttons, moved by its events.

import { diceTray } from '../../dice.js';
import { html } from '../../dom.js';
import { moveButton, offer } from '../../widgets.js';
import { createBoard } from './board.js';
import { createTokens } from './tokens.js';

/** @type {import('../../types.js').Game['view']} */
export function slopView({ options }, act) {
  const tokens = createTokens();
  const board = createBoard(options.board, tokens.element);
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
  const controls = html('div', { class: 'controls' }, dice.element, buttons);

  return {
    stage: board.element,
    controls,

    async animate(event, tween) {
      switch (event.type) {
        case 'rolled':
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

    draw({ state, status, seat, seats, seq }, allowed) {
      board.point(state.reversed);
      tokens.draw(
        state.positions,
        seats.map(Boolean),
        status === 'playing' ? state.turn : state.winner,
      );
      if (seq === 0) dice.show(null);
      controls.hidden = status !== 'playing';
      buttons.hidden = seat === null;
      for (const [action, move] of Object.entries(moves)) offer(move, allowed.includes(action));
    },
  };
}
