// Tells a player that their time has run out, what follows from it, and how to come back.

import { html, setText } from '../dom.js';
import { button } from '../widgets.js';

/** @import { Absence, Game, Table } from '../types.js' */

/** @param {Absence} absence */
function warning({ timeouts, idle, loses_at: losesAt }) {
  if (idle) return 'The clock is playing for you.';
  if (!losesAt) return 'Time ran out, so the clock moved for you.';
  if (timeouts + 1 === losesAt) return 'Time ran out again. Once more, and you lose this game.';
  return `Time ran out. ${losesAt} times in a row loses a rated game.`;
}

/**
 * @param {Game} game
 * @param {() => void} comeBack
 */
export function absenceNote(game, comeBack) {
  const text = html('p', { role: 'alert' });
  const back = button('I’m back', comeBack, { class: 'primary' });
  const element = html('div', { class: 'note row', hidden: true }, text, back);
  return {
    element,
    /** @param {Table} table */
    draw({ absent = [], seat, rated }) {
      // Where players come and go, the clock makes no moves: a late seat just sits out.
      const own = absent.find((one) => one.seat === seat && (one.idle || !game.drop_in));
      element.hidden = !own;
      // In a rated game only a move clears the count.
      back.hidden = rated;
      setText(text, own ? warning(own) : '');
    },
  };
}
