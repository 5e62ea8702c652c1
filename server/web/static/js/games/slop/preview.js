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
 * @typedef {object} Fate What one choice does to a roll, shown in the colour of its button.
 * @property {string} choice
 * @property {number} square Where the roll lands.
 * @property {number} end
 * @property {number} offset Of its label, from the square's middle.
 */

/** @type {(roll: Wire.SlopNextRoll) => Fate[]} */
const fatesOf = ({ square, if_kept: kept, if_toggled: toggled }) => [
  { choice: 'if-kept', square, end: kept, offset: -23 },
  { choice: 'if-toggled', square, end: toggled, offset: 23 },
];

/** @param {Fate} fate */
function line({ choice, square, end, offset }) {
  const [{ x, y }, to] = [centre(square), centre(end)];
  const path = svg('path', { d: `M${x} ${y + offset}L${to.x} ${to.y}` });
  return svg('g', { class: choice }, path, svg('circle', { cx: to.x, cy: to.y, r: 16 }));
}

/** @param {Fate} fate */
function label({ choice, square, end, offset }) {
  const { x, y } = centre(square);
  return svg(
    'g',
    { class: choice },
    svg('rect', { x: x - 44, y: y + offset - 22, width: 88, height: 44, rx: 14 }),
    svg('text', { x, y: y + offset + 14 }, String(end)),
  );
}

/** @type {(lead: string, kept: number, toggled: number) => Element} */
const sentence = (lead, kept, toggled) =>
  html(
    'span',
    {},
    lead,
    html('b', { class: 'if-kept' }, String(kept)),
    ' if kept, ',
    html('b', { class: 'if-toggled' }, String(toggled)),
    ' if reversed.',
  );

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
  function show({ seats, state, options }, seat, rolls) {
    const telling = rolls.filter(matters);
    const fates = telling.flatMap(fatesOf);
    const own = state.positions[state.turn];
    const hits = rolls.filter((roll) => roll.own_if_kept !== own || roll.own_if_toggled !== own);
    marks.setAttribute('class', `prospects seat-${seat}`);
    fill(
      marks,
      ...rolls.map(outline),
      // With more dice the lines would be a thicket over the board's numbers.
      ...fates.filter(({ square, end }) => options.dice === 1 && end !== square).map(line),
      ...fates.map(label),
    );
    fill(
      words,
      html('bdi', {}, nameOf(seats, seat)),
      ' is next.',
      telling.length > 0 && ' Where they end up:',
      ...telling.map((roll) =>
        sentence(` A roll of ${roll.total}, to ${roll.square}: `, roll.if_kept, roll.if_toggled),
      ),
      telling.length === 0 &&
        ' Each of their rolls ends the same for them, whether you keep or reverse.',
      ...hits.map((roll) =>
        sentence(
          ` A roll of ${roll.total} can knock you back. You end on `,
          roll.own_if_kept,
          roll.own_if_toggled,
        ),
      ),
    );
  }

  return {
    marks,
    words,
    /** @param {Table} table */
    draw(table) {
      const { status, state, seat } = table;
      const deciding =
        status === 'playing' && state.phase === 'decide' && state.turn === seat && !table.paused;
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
