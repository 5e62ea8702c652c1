// Draws a table's own board. Both directions are drawn, and the class `reversed` picks one.

import { svg } from '../../dom.js';
import { range } from '../../widgets.js';
import { along, ladder, snake } from './art.js';
import { CELL, centre, LAST_SQUARE, route } from './geometry.js';

/** @typedef {{snakes: [number, number][], ladders: [number, number][]}} Layout */
/** @typedef {{symbol: string, from: number, to: number}} Path */

/**
 * @param {number} square
 * @param {string} className
 */
function tile(square, className) {
  const { x, y } = centre(square);
  return svg('rect', {
    class: className,
    x: x - CELL / 2,
    y: y - CELL / 2,
    width: CELL,
    height: CELL,
  });
}

/** @param {number} square */
function numeral(square) {
  const { x, y } = centre(square);
  return svg('text', { class: 'numeral', x: x - 44, y: y - 23 }, String(square));
}

/**
 * Tints each square where a path starts and says where it leads.
 * @param {Path[]} paths
 * @param {string} className
 */
function signposts(paths, className) {
  const starts = paths.filter(
    ({ from }, index) =>
      from !== LAST_SQUARE && paths.findIndex((other) => other.from === from) === index,
  );
  const tints = starts.map(({ from, to }) => tile(from, to > from ? 'up' : 'down'));
  const signs = starts.map(({ from, to }) => {
    const { x, y } = centre(from);
    return svg('text', { class: 'sign', x: x + 46, y: y + 43 }, `${to > from ? '▲' : '▼'}${to}`);
  });
  return {
    tints: svg('g', { class: className }, ...tints),
    signs: svg('g', { class: className }, ...signs),
  };
}

/** @param {Path} path */
function arrow({ symbol, from, to }) {
  const pointer = svg(
    'g',
    { class: 'arrow' },
    svg('circle', { r: 15 }),
    svg('path', { d: 'M-8 0H8M1-7L8 0L1 7' }),
  );
  return along(route(symbol, from, to), 0.5, pointer);
}

/**
 * @param {Layout} layout
 * @param {Element} tokens Drawn on top.
 */
export function createBoard({ snakes, ladders }, tokens) {
  const paths = [
    ...snakes.map(([from, to]) => ({ symbol: 'snake', from, to })),
    ...ladders.map(([from, to]) => ({ symbol: 'ladder', from, to })),
  ];
  const forwards = signposts(paths, 'when-normal');
  const backwards = signposts(
    paths.map((path) => ({ ...path, from: path.to, to: path.from })),
    'when-reversed',
  );
  const squares = range(1, LAST_SQUARE);
  const [goal, start] = [centre(LAST_SQUARE), centre(0)];
  const indicator = svg('text', { class: 'indicator', x: 10 * CELL - 10, y: start.y + 11 });
  const element = svg(
    'svg',
    { class: 'board', viewBox: '-14 -14 1028 1128', role: 'img' },
    svg('rect', { class: 'frame', x: -14, y: -14, width: 1028, height: 1128, rx: 24 }),
    ...squares.map((square) => tile(square, square % 2 === 0 ? 'even' : 'odd')),
    tile(LAST_SQUARE, 'goal'),
    forwards.tints,
    backwards.tints,
    ...ladders.map(([foot, top]) => ladder(centre(foot), centre(top))),
    ...snakes.map(([head, tail], index) => snake(centre(head), centre(tail), index)),
    ...paths.map(arrow),
    svg('path', {
      class: 'star',
      d: `M${goal.x} ${goal.y - 18}l9 19 21 3-15 14 4 21-19-10-19 10 4-21-15-14 21-3z`,
    }),
    ...squares.map(numeral),
    forwards.signs,
    backwards.signs,
    svg('text', { class: 'start', x: 14, y: start.y + 9 }, 'START'),
    indicator,
    tokens,
  );

  /** @param {boolean} reversed */
  function point(reversed) {
    const ways = paths.map(
      ({ symbol, from, to }) => `${symbol} ${reversed ? `${to} to ${from}` : `${from} to ${to}`}`,
    );
    element.classList.toggle('reversed', reversed);
    element.setAttribute(
      'aria-label',
      `The board${reversed ? ', reversed' : ''}: ${ways.join(', ')}`,
    );
    indicator.textContent = reversed ? 'REVERSED: snakes ▲ ladders ▼' : 'Snakes ▼ Ladders ▲';
  }

  return { element, point };
}
