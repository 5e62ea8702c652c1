// Tells a player that their time has run out, what follows from it, and how to come back.
// With stakes, it tells the one who stays that waiting will win.

import { html, setText } from '../dom.js';
import { hasStakes } from '../table/frames.js';
import { nameOf } from '../table/narration.js';
import { button } from '../widgets.js';

/** @import { Game, Table } from '../types.js' */

/**
 * @param {Wire.Absence} absence
 * @param {Table} table
 */
function warning({ timeouts, idle, loses_at: losesAt }, { rated }) {
  if (idle) return 'The clock is playing for you.';
  if (!losesAt) return 'Time ran out, so the clock moved for you.';
  if (timeouts + 1 === losesAt) return 'Time ran out again. Once more, and you lose this game.';
  return `Time ran out. ${losesAt} times in a row loses a ${rated ? 'rated' : 'tournament'} game.`;
}

/** @param {Table} table */
function worthWaiting(table) {
  const { status, seat, seats, away, absent, turn_seconds: clock } = table;
  if (status !== 'playing' || seat === null || !hasStakes(table) || !clock) return '';
  const other = 1 - seat;
  const missed = absent?.find((one) => one.seat === other)?.timeouts;
  if (!missed && !away.includes(other)) return '';
  const soFar = missed ? ` That is ${missed} so far.` : '';
  return `${nameOf(seats, other)} is away. Stay and play on: you win if their time runs out three times in a row.${soFar}`;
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
    draw(table) {
      const { absent = [], seat } = table;
      // Where players come and go, the clock makes no moves: a late seat just sits out.
      const own = absent.find(
        (one) => one.seat === seat && (one.idle || one.loses_at || !game.drop_in),
      );
      // With stakes, only a move clears the count.
      back.hidden = hasStakes(table);
      setText(text, own ? warning(own, table) : worthWaiting(table));
      element.hidden = !text.textContent;
    },
  };
}
