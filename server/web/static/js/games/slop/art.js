// Draws a snake and a ladder.

import { svg } from '../../dom.js';
import { range } from '../../widgets.js';
import { beside, distance, heading, straight, winding } from './geometry.js';

/** @import { Curve, Point } from './geometry.js' */

const SNAKE_SKINS = 4;

/** @param {Point[]} points */
const polyline = (points) =>
  `M${points.map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`).join('L')}`;

/**
 * A group at a point of a curve, with its x axis pointing along it.
 * @param {Curve} curve
 * @param {number} progress
 * @param {Element[]} children
 */
export function along(curve, progress, ...children) {
  const { x, y } = curve(progress);
  const degrees = (heading(curve, progress) * 180) / Math.PI;
  return svg('g', { transform: `translate(${x} ${y}) rotate(${degrees})` }, ...children);
}

/**
 * @param {Point} head
 * @param {Point} tail
 * @param {number} index Picks the skin.
 */
export function snake(head, tail, index) {
  const spine = winding(head, tail);
  /** @param {number} progress */
  const girth = (progress) => 1 + 13 * Math.min(1, 2.2 * (1 - progress)) ** 0.8;
  /** @param {number} spacing */
  const stops = (spacing) => {
    const count = Math.ceil(distance(head, tail) / spacing);
    return range(0, count).map((stop) => stop / count);
  };
  /** @param {number} side */
  const flank = (side) =>
    stops(6).map((progress) => beside(spine, progress, side * girth(progress)));
  const diamonds = stops(24)
    .slice(1, -1)
    .map((progress) => {
      const half = 0.6 * girth(progress);
      return along(
        spine,
        progress,
        svg('path', { class: 'pattern', d: `M-9 0L0 ${half}L9 0L0 ${-half}Z` }),
      );
    });
  const face = along(
    spine,
    0,
    svg('path', { class: 'tongue', d: 'M-24 0h-12l-8-6m8 6l-8 6' }),
    svg('path', { class: 'skin', d: 'M19-11C10-27-27-19-27 0S10 27 19 11' }),
    ...[-9, 9].flatMap((cy) => [
      svg('circle', { class: 'eye', cx: -6, cy, r: 6 }),
      svg('circle', { class: 'pupil', cx: -8, cy, r: 3 }),
    ]),
  );
  const body = svg('path', {
    class: 'skin',
    d: `${polyline([...flank(1), ...flank(-1).reverse()])}Z`,
  });
  return svg('g', { class: `snake skin-${index % SNAKE_SKINS}` }, body, ...diamonds, face);
}

/**
 * @param {Point} foot
 * @param {Point} top
 */
export function ladder(foot, top) {
  const line = straight(foot, top);
  const count = Math.round(distance(foot, top) / 32);
  const rungs = range(1, count).map((rung) =>
    [-17, 17].map((side) => beside(line, (rung - 0.5) / count, side)),
  );
  const rails = [-17, 17].map((side) => [beside(line, 0, side), beside(line, 1, side)]);
  const timber = [rungs, rails].flatMap((pieces) =>
    ['edge', 'wood'].map((layer) =>
      svg('path', { class: layer, d: pieces.map(polyline).join('') }),
    ),
  );
  return svg('g', { class: 'ladder' }, ...timber);
}
