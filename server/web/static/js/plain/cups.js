// The cups on the felt: the viewer's own dice, the others' hidden, and all of them once lifted.

import { die, tumble } from '../dice.js';
import { html, refill, svg } from '../dom.js';
import { inOrder, nameOf } from '../table/narration.js';
import { chip } from '../widgets.js';
import { numbersAt } from './values.js';

/** @import { Table, Tween } from '../types.js' */

const LIFT_MS = 4000;

/** @param {number | string} count */
const closedCup = (count) =>
  svg(
    'svg',
    { class: 'cup', viewBox: '0 0 60 60', 'aria-hidden': 'true' },
    svg('path', { d: 'M17 4H43L51 48H57V57H3V48H9Z' }),
    svg('text', { x: 30, y: 42 }, String(count)),
  );

/** @param {Wire.GameDescription} game */
export function createCups({ view = {} }) {
  const element = html('ul', { class: 'cups', 'aria-label': 'Cups' });
  let readBy = 0;

  /**
   * @param {Table} table
   * @param {number} seat
   */
  function contents(table, seat) {
    const faces = table.lifted?.[seat] ?? (seat === table.seat ? table.cup : undefined);
    const count = faces?.length ?? table.shaken?.counts[seat];
    if (count === 0) return html('div', { class: 'dice' }, html('small', {}, 'No dice'));
    if (!faces) {
      const label = count ? `${count} hidden` : 'Not shaken yet';
      return html(
        'div',
        { class: 'dice', role: 'img', 'aria-label': label },
        closedCup(count ?? ''),
      );
    }
    const marked = numbersAt(table, view.marked);
    const look = (/** @type {number} */ face) =>
      marked.includes(face) ? 'counts' : marked.length > 0 && !!table.lifted && 'moot';
    return html(
      'div',
      { class: 'dice', role: 'img', 'aria-label': inOrder(faces).join(', ') },
      ...inOrder(faces).map((face) => html('span', { class: look(face) }, die(face))),
    );
  }

  /** The others go round from the viewer's left, and the viewer comes last. @param {Table} table */
  function draw(table) {
    const { seats, seat: own, waiting } = table;
    const places = seats.map((_, at) => (at + (own ?? -1) + 1) % seats.length);
    const cups = places.map((seat) =>
      html(
        'li',
        {
          class: seat === own && 'own',
          'aria-current': waiting.some((turn) => turn.seat === seat) && 'true',
        },
        contents(table, seat),
        html(
          'p',
          {},
          chip(seat),
          html(
            'bdi',
            {},
            seat === own ? 'You' : seats[seat]?.strategy ? 'House' : nameOf(seats, seat),
          ),
        ),
      ),
    );
    refill(element, ...cups);
  }

  return {
    element,
    draw,

    /** @param {Table} after */
    lift(after) {
      draw(after);
      readBy = performance.now() + LIFT_MS;
    },

    /**
     * A player says when they have seen enough, by rolling. Others are given time.
     * @param {Tween} tween
     * @param {Table} after
     */
    async shake(tween, after) {
      const left = after.shaken?.counts[after.seat ?? -1] ? 0 : readBy - performance.now();
      if (left > 0)
        await tween(
          left,
          undefined,
          after.seats.some((one) => one && !one.bot),
        );
      draw(after);
      await tumble(element, tween, () => {});
    },
  };
}
