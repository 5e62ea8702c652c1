// What each entrant has taken from each other. It is large, so it is asked for only while it is open.

import { html, refill } from '../dom.js';
import { namesIn, score } from './words.js';

/**
 * @param {string} viewer
 * @param {(wanted: boolean) => void} want
 */
export function createCrossTable(viewer, want) {
  const grid = html('div', {
    class: 'scrolls cross-table',
    role: 'group',
    'aria-label': 'Cross-table',
    tabindex: 0,
  });
  const element = html(
    'details',
    { ontoggle: () => want(element.open) },
    html('summary', {}, 'Cross-table'),
    html('small', {}, 'The points that each row took from the player with that column’s number.'),
    grid,
  );
  return {
    element,
    /** @param {Wire.Tournament} tournament */
    draw(tournament) {
      const { standings } = tournament;
      if (!standings[0]?.against) return;
      const names = namesIn(tournament);
      const heads = standings.map(({ player }, index) =>
        html('th', { scope: 'col', title: names.get(player) }, String(index + 1)),
      );
      const rows = standings.map(({ player, against = [] }, own) =>
        html(
          'tr',
          { 'aria-current': player === viewer && 'true' },
          html('th', { scope: 'row' }, `${own + 1} `, html('bdi', {}, names.get(player) ?? '')),
          ...against.map((points, other) =>
            html('td', { class: other === own && 'self' }, points === null ? '' : score(points)),
          ),
        ),
      );
      const head = html('tr', {}, html('th', { scope: 'col' }, 'Player'), ...heads);
      refill(grid, html('table', {}, html('thead', {}, head), html('tbody', {}, ...rows)));
    },
  };
}
