// The tokens, and how they move.

import { fill, svg } from '../../dom.js';
import { centre, distance, route, straight } from './geometry.js';

/** @import { Tween } from '../../types.js' */
/** @import { Point } from './geometry.js' */

const HOP_MS = 150;
const LONGEST_WALK_MS = 1100;

/** @param {number} seat */
function token(seat) {
  return svg(
    'g',
    { class: `token seat-${seat}` },
    svg('circle', { class: 'halo', r: 42 }),
    svg('circle', { class: 'disc', r: 31 }),
    svg('text', { y: 13 }, String(seat + 1)),
  );
}

/**
 * Tokens that share a square stand in a ring, and those yet to start in a row.
 * @param {number[]} positions
 * @param {number} seat
 */
function restingPlace(positions, seat) {
  const { x, y } = centre(positions[seat]);
  if (positions[seat] === 0) {
    const scale = Math.min(0.9, 4.2 / positions.length);
    return { x: x + 115 + seat * 74 * scale, y, scale };
  }
  const company = [...positions.keys()].filter((other) => positions[other] === positions[seat]);
  if (company.length === 1) return { x, y, scale: 1 };
  const angle = (2 * Math.PI * company.indexOf(seat)) / company.length;
  return { x: x - 24 * Math.cos(angle), y: y + 24 * Math.sin(angle), scale: 0.75 };
}

export function createTokens() {
  const pieces = svg('g');
  const shouts = svg('g');
  /** @type {SVGGElement[]} */
  let tokens = [];

  /** @type {(seat: number, point: Point, scale: number) => void} */
  const put = (seat, { x, y }, scale) =>
    tokens[seat]?.setAttribute('transform', `translate(${x} ${y}) scale(${scale})`);

  return {
    element: svg('g', {}, pieces, shouts),
    hush: () => fill(shouts),

    /**
     * @param {number[]} positions
     * @param {boolean[]} taken Which seats have a player.
     * @param {number | null} due
     */
    draw(positions, taken, due) {
      tokens = positions.map((_, seat) => token(seat));
      for (const seat of positions.keys()) {
        const place = restingPlace(positions, seat);
        put(seat, place, place.scale);
        tokens[seat].classList.toggle('due', seat === due);
      }
      fill(pieces, ...tokens.filter((_, seat) => taken[seat]));
    },

    /**
     * Hops square by square, forwards or back.
     * @param {Record<string, any>} event
     * @param {Tween} tween
     */
    walk({ seat, from, to }, tween) {
      const hops = Math.abs(to - from);
      const way = Math.sign(to - from);
      return tween(Math.min(LONGEST_WALK_MS, 100 + hops * HOP_MS), (progress) => {
        const done = Math.min(hops - 1, Math.floor(progress * hops));
        const within = progress * hops - done;
        const { x, y } = straight(
          centre(from + way * done),
          centre(from + way * (done + 1)),
        )(within);
        const lift = Math.sin(within * Math.PI);
        put(seat, { x, y: y - 22 * lift }, 1 + 0.15 * lift);
      });
    },

    /**
     * Follows a snake or a ladder, after a pause that sets each link of a chain apart.
     * @param {Record<string, any>} event
     * @param {Tween} tween
     */
    async slide({ seat, symbol, from, to }, tween) {
      const curve = route(symbol, from, to);
      await tween(180);
      await tween(450 + distance(centre(from), centre(to)), (progress) => {
        put(seat, curve((1 - Math.cos(progress * Math.PI)) / 2), 1.1);
      });
    },

    /**
     * Shows a word over a square for a moment, or with reduced motion until `hush`.
     * @param {string} word
     * @param {number} square
     * @param {Tween} tween
     */
    async exclaim(word, square, tween) {
      const { x, y } = centre(square);
      const ring = svg('circle', { class: 'burst', cx: x, cy: y });
      const label = svg(
        'text',
        { class: 'shout', x: Math.max(130, Math.min(870, x)), y: y < 100 ? y + 95 : y - 60 },
        word,
      );
      const shout = svg('g', {}, ring, label);
      shouts.append(shout);
      await tween(550, (progress) => ring.setAttribute('r', String(36 + 24 * progress)));
      shout.classList.add('said');
    },
  };
}
