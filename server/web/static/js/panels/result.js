// How a game came out, and how the evening stands.

import { tagsFor } from '../appearance.js';
import { html, refill } from '../dom.js';
import { valueAt } from '../plain/values.js';
import { nameOf } from '../table/narration.js';
import { chip, counted, panel } from '../widgets.js';

/** @import { Child } from '../dom.js' */
/** @import { Game, Table } from '../types.js' */

/**
 * Those who are level share a place.
 * @param {{merit: number, isOwn: boolean, cells: Child[]}[]} rows
 */
function ranked(rows) {
  return [...rows]
    .sort((one, other) => other.merit - one.merit || 0)
    .map(({ merit, isOwn, cells }) => {
      const place = 1 + rows.filter((other) => other.merit > merit).length;
      return html('li', { 'aria-current': isOwn && 'true' }, html('b', {}, `${place}.`), ...cells);
    });
}

/**
 * The winners, and then the others by their scores, or else by the first thing that a seat shows.
 * @param {Game} game
 * @param {Table} table
 */
export function placesOf(game, table) {
  const { winners = [], scores } = table.outcome ?? {};
  if (winners.length === 0 && !scores) return null;
  const [shown] = Object.keys(game.view?.seats ?? {});
  const seats = [...table.seats.keys()].filter((seat) => table.seats[seat]);
  /** @param {number} seat */
  const scoreOf = (seat) => Number(scores?.[seat] ?? valueAt(table, shown, seat)) || 0;
  const lowIsGood =
    !!scores &&
    winners.length > 0 &&
    seats.every((seat) => winners.includes(seat) || scoreOf(seat) > scoreOf(winners[0]));
  const rows = seats.map((seat) => ({
    merit: winners.includes(seat) ? Infinity : (lowIsGood ? -1 : 1) * scoreOf(seat),
    isOwn: seat === table.seat,
    cells: [
      chip(seat),
      html('bdi', {}, nameOf(table.seats, seat)),
      html(
        'span',
        { class: 'standing' },
        scores ? html('b', {}, scoreOf(seat).toLocaleString('en')) : game.ui.standing(table, seat),
      ),
    ],
  }));
  return html('ol', { class: 'places', 'aria-label': 'Result' }, ...ranked(rows));
}

export function eveningPanel() {
  const after = html('small', { class: 'corner' });
  const list = html('ol', { class: 'places', 'aria-label': 'Running score' });
  const element = panel('The evening', 'evening', after, list);
  return {
    element,
    /** @param {Table} table */
    draw({ evening, viewer }) {
      element.hidden = !evening?.games;
      if (!evening) return;
      const tags = tagsFor(evening.scores);
      const rows = evening.scores.map(({ player, name, wins }) => ({
        merit: wins,
        isOwn: player === viewer,
        cells: [
          html('bdi', {}, name + tags.get(player)),
          html('span', { class: 'standing' }, counted(wins, 'win')),
        ],
      }));
      after.textContent = `after ${counted(evening.games, 'game')}`;
      refill(list, ...ranked(rows));
    },
  };
}
