// How everyone stands: a score sheet, a race toward the target, or else each seat's values.

import { html, refill } from '../dom.js';
import { nameOf } from '../table/narration.js';
import { chip } from '../widgets.js';
import { argumentOf, offersOf } from './selection.js';
import { inWords, labelledValues, numbersAt, valueAt } from './values.js';

/** @import { Table } from '../types.js' */
/** @import { Selection } from './selection.js' */

/** With up to so many seats, a long sheet fits in two halves, whose rows can be twice as high. */
const MOST_SEATS_FOR_HALVES = 3;

/** @type {(table: Table, seat: number) => boolean} */
const isDue = ({ waiting }, seat) => waiting.some((turn) => turn.seat === seat);

/**
 * @param {Wire.ViewDescription} view
 * @param {Table} table
 */
function race(view, table) {
  const target = typeof view.target === 'string' ? valueAt(table, view.target) : view.target;
  const scores = numbersAt(table, view.scores);
  const lanes = table.seats.map((occupant, seat) => {
    const score = scores[seat] ?? 0;
    const pot = isDue(table, seat) ? Number(valueAt(table, view.pot) ?? 0) : 0;
    const bar = target > 0 && html('span', { class: 'bar' });
    const percent = (/** @type {number} */ points) => `${Math.max(0, (100 * points) / target)}%`;
    if (bar) bar.style.setProperty('--score', percent(score));
    if (bar) bar.style.setProperty('--pot', percent(score + pot));
    return html(
      'li',
      { class: `seat-${seat}`, 'aria-current': isDue(table, seat) && 'true' },
      chip(seat),
      html(
        'bdi',
        {},
        seat === table.seat ? 'You' : occupant?.strategy ? 'House' : nameOf(table.seats, seat),
      ),
      bar,
      ...(view.scores
        ? [html('b', {}, String(score))]
        : labelledValues(table, view.seats ?? {}, seat).map(({ label, text }) =>
            html('small', {}, `${label} `, html('b', {}, text)),
          )),
    );
  });
  return html(
    'ul',
    {
      class: target > 0 ? 'race' : view.scores ? 'race level' : 'race level listed',
      'aria-label': 'Scores',
    },
    ...lanes,
  );
}

/**
 * @param {Wire.GameDescription} game
 * @param {Selection} selection
 * @param {(row: string) => void} tapped
 */
export function createScores(game, selection, tapped) {
  const view = game.view ?? {};
  const hasValues = !view.rows && !view.scores && !!view.seats && !game.cups;
  const element = html('div', {
    class: 'panel scores',
    hidden: !view.rows && !view.scores && !hasValues,
  });

  /**
   * The best first, of those that go with the dice that are picked.
   * @param {Table} table
   * @param {number} seat
   */
  function rowOffers(table, seat) {
    const turn = table.waiting.find((one) => one.seat === seat);
    return offersOf(game, turn, 'row')
      .filter(({ action }) => {
        const kind = game.actions.find((one) => one.action === action.action);
        const name = argumentOf(kind, 'places');
        return !name || seat !== table.seat || selection.isAmong(action[name]);
      })
      .sort((one, other) => (other.points ?? 0) - (one.points ?? 0));
  }

  /**
   * @param {Table} table
   * @param {Wire.RowDescription[]} rows
   * @param {number[]} totals None for a half.
   */
  function sheet(table, rows, totals) {
    const seats = [...table.seats.keys()];
    const offers = seats.map((seat) => rowOffers(table, seat));
    /** @type {(seat: number, row: string) => Element} */
    const cell = (seat, row) => {
      const filled = valueAt(table, `${view.sheets}.#`, seat)?.[row] ?? null;
      const offer = offers[seat].find(({ value }) => value === row);
      if (!offer)
        return html(
          'td',
          { class: isDue(table, seat) && 'due' },
          filled === null ? '' : inWords(filled),
        );
      return html(
        'td',
        { class: offer.points === 0 ? 'due offer nothing' : 'due offer' },
        String(offer.points ?? '✓'),
      );
    };
    const line = (/** @type {Wire.RowDescription} */ { row, title, description }) => {
      const isOpen = offers[table.seat ?? -1]?.some(({ value }) => value === row);
      const name = html('span', {}, title, !!description && html('small', {}, description));
      return html(
        'tr',
        { 'data-open': isOpen && row, onclick: isOpen && (() => tapped(row)) },
        html('th', { scope: 'row' }, isOpen ? html('button', { type: 'button' }, name) : name),
        ...seats.map((seat) => cell(seat, row)),
      );
    };
    const head = seats.map((seat) =>
      html(
        'th',
        {
          scope: 'col',
          'aria-label': nameOf(table.seats, seat),
          class: seat === table.seat && 'own',
        },
        chip(seat),
      ),
    );
    const sums = totals.map((total) => html('td', {}, String(total)));
    return html(
      'table',
      { class: 'score-sheet', 'aria-label': 'Score sheet' },
      html('thead', {}, html('tr', {}, html('td'), ...head)),
      html('tbody', {}, ...rows.map(line)),
      sums.length > 0 &&
        html('tfoot', {}, html('tr', {}, html('th', { scope: 'row' }, 'Total'), ...sums)),
    );
  }

  /**
   * @param {Table} table
   * @param {Wire.RowDescription[]} rows
   */
  function sheets(table, rows) {
    const isHalved = table.seats.length <= MOST_SEATS_FOR_HALVES && rows.length > 6;
    const half = Math.ceil(rows.length / 2);
    element.classList.toggle('halved', isHalved);
    if (isHalved)
      return [sheet(table, rows.slice(0, half), []), sheet(table, rows.slice(half), [])];
    return [sheet(table, rows, view.target ? [] : numbersAt(table, view.scores))];
  }

  return {
    element,
    /** @param {Table} table */
    draw(table) {
      const parts = view.rows ? sheets(table, view.rows) : [];
      const hasTotals = parts.length === 1 && !view.target;
      for (const old of element.querySelectorAll('button')) old.removeAttribute('aria-pressed');
      refill(element, ...parts, (hasValues || (!!view.scores && !hasTotals)) && race(view, table));
      for (const open of element.querySelectorAll('[data-open]'))
        open
          .querySelector('button')
          ?.setAttribute('aria-pressed', String(open.getAttribute('data-open') === selection.row));
    },
  };
}
