// What keeping and reversing would do to the next player's roll: on the board, and in words.

import { fill, html, svg } from '../../dom.js';
import { nameOf } from '../../table/narration.js';
import { CELL, centre } from './geometry.js';

/** @import { Message, Table } from '../../types.js' */

/** @type {(roll: Wire.SlopNextRoll) => boolean} */
const matters = (roll) => roll.if_kept !== roll.if_toggled;

/** @param {Wire.SlopNextRoll} roll */
function outline({ square }) {
  const { x, y } = centre(square);
  const size = CELL - 8;
  return svg('rect', {
    class: 'reach',
    x: x - size / 2,
    y: y - size / 2,
    width: size,
    height: size,
  });
}

/**
 * A label on the square reached, and a line to where it leads, in the colour of the choice's button.
 * @param {string} choice
 * @param {number} square
 * @param {number} end
 * @param {number} offset From the square's middle.
 */
function fate(choice, square, end, offset) {
  const [{ x, y }, to] = [centre(square), centre(end)];
  return svg(
    'g',
    { class: choice },
    end !== square && svg('path', { d: `M${x} ${y + offset}L${to.x} ${to.y}` }),
    end !== square && svg('circle', { cx: to.x, cy: to.y, r: 16 }),
    svg('rect', { x: x - 44, y: y + offset - 22, width: 88, height: 44, rx: 14 }),
    svg('text', { x, y: y + offset + 14 }, String(end)),
  );
}

/** @param {Wire.SlopNextRoll} roll */
function sentence({ total, square, if_kept: kept, if_toggled: toggled }) {
  return html(
    'span',
    {},
    ` A roll of ${total}, to ${square}: `,
    html('b', { class: 'if-kept' }, String(kept)),
    ' if kept, ',
    html('b', { class: 'if-toggled' }, String(toggled)),
    ' if reversed.',
  );
}

/** @param {() => Promise<Message>} ask */
export function createPreview(ask) {
  const marks = svg('g');
  const words = html('p', { class: 'preview', role: 'status' });
  /** The position of the choice on the screen. @type {number | null} */
  let seq = null;

  /**
   * @param {Table} table
   * @param {number} seat
   * @param {Wire.SlopNextRoll[]} rolls
   */
  function show({ seats }, seat, rolls) {
    const telling = rolls.filter(matters);
    marks.setAttribute('class', `prospects seat-${seat}`);
    fill(
      marks,
      ...rolls.map(outline),
      ...telling.flatMap((roll) => [
        fate('if-kept', roll.square, roll.if_kept, -23),
        fate('if-toggled', roll.square, roll.if_toggled, 23),
      ]),
    );
    fill(
      words,
      html('bdi', {}, nameOf(seats, seat)),
      ' is next.',
      telling.length > 0 && ' Where they end up:',
      ...telling.map(sentence),
      telling.length === 0 && ' Each of their rolls ends the same, whether you keep or reverse.',
    );
  }

  return {
    marks,
    words,
    /** @param {Table} table */
    draw(table) {
      const { status, state, seat } = table;
      const deciding = status === 'playing' && state.phase === 'decide' && state.turn === seat;
      if (deciding && seq === table.seq) return;
      seq = deciding ? table.seq : null;
      fill(marks);
      fill(words);
      if (!deciding) return;
      // It is refused if the clock has made the choice meanwhile.
      ask().then(
        (preview) => seq === table.seq && show(table, preview.seat, preview.rolls),
        () => {},
      );
    },
  };
}
