// Charts whatever the server has counted for each seat.

import { html } from '../dom.js';
import { leaverOf, nameOf } from '../table/narration.js';
import { chip, panel } from '../widgets.js';

/** @import { Game, Table } from '../types.js' */
/** @typedef {Record<string, Record<string, number>>} Statistics By statistic, then by label. */

/** A chart with more bars than this, such as that of ten dice, leaves out the empty ones. */
const MOST_BARS = 16;

/**
 * @param {string} title
 * @param {Record<string, number>} counts
 * @param {number} greatest Over all seats, so that their charts can be compared.
 */
function barChart(title, counts, greatest) {
  const entries = Object.entries(counts)
    .filter(([, count], _, all) => count > 0 || all.length <= MOST_BARS)
    .map(([label, count]) => ({
      label: label.replaceAll('_', ' '),
      count,
    }));
  const bars = entries.map(({ label, count }) => {
    const bar = html('i');
    bar.style.setProperty('--share', String(count / greatest));
    return html('div', {}, html('b', {}, String(count)), bar, html('span', {}, label));
  });
  const description = entries.map(({ label, count }) => `${label}: ${count}`).join(', ');
  const chart = html('div', { class: 'bars', role: 'img', 'aria-label': description }, ...bars);
  const figure = html('figure', {}, chart, html('figcaption', {}, title));
  figure.style.flexGrow = String(bars.length);
  return figure;
}

/**
 * @param {Game} game
 * @param {Table} table
 * @param {(Statistics | null)[]} seats
 */
export function statisticsPanel({ statistics: kinds = [] }, table, seats) {
  /** @param {string} statistic */
  const greatest = (statistic) =>
    Math.max(1, ...seats.flatMap((seat) => Object.values(seat?.[statistic] ?? {})));
  const rows = seats.map((statistics, seat) => {
    if (!statistics) return null;
    const charts = kinds.map(({ statistic, title }) =>
      barChart(title, statistics[statistic] ?? {}, greatest(statistic)),
    );
    const leaver = leaverOf(table, seat);
    const holder = html('bdi', {}, nameOf(table.seats, seat));
    const names = leaver ? html('span', {}, html('bdi', {}, leaver), ', then ', holder) : holder;
    const heading = html('h3', {}, chip(seat), names);
    return html(
      'div',
      { class: `seat-${seat}` },
      heading,
      html('div', { class: 'charts' }, ...charts),
    );
  });
  const basis = html('small', {}, 'Counted by seat, with any moves that the clock made for it.');
  return panel('Statistics', 'statistics', ...rows, table.turn_seconds > 0 && basis);
}
