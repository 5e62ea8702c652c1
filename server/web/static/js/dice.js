// Draws dice, at rest and tumbling.

import { fill, html, svg } from './dom.js';

/** @import { Tween } from './types.js' */

/** For each face, its pips' places in a three-by-three grid. Face 0 is blank. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const TUMBLE = [3, 6, 2, 5, 1, 4];

/** A die with other than six sides shows a number. @param {number} face */
export function die(face, sides = 6) {
  const attributes = { class: `die face-${face}`, viewBox: '0 0 60 60', 'aria-hidden': 'true' };
  if (sides !== 6 || face > 6) {
    const body = svg('path', { d: 'M30 2 55 16V44L30 58 5 44V16Z' });
    return svg('svg', attributes, body, svg('text', { x: 30, y: 39 }, face ? String(face) : ''));
  }
  const pips = (PIPS[face] ?? []).map((place) =>
    svg('circle', { cx: 16 + 14 * (place % 3), cy: 16 + 14 * Math.floor(place / 3), r: 5.2 }),
  );
  return svg(
    'svg',
    attributes,
    svg('rect', { x: 2, y: 2, width: 56, height: 56, rx: 12 }),
    ...pips,
  );
}

/**
 * Draws a throw, until the dice come to rest.
 * @param {HTMLElement} element Is given the dice's angle.
 * @param {Tween} tween
 * @param {(faceAt: (place: number) => number) => void} lay
 */
export const tumble = (element, tween, lay) =>
  tween(380, (progress) => {
    element.style.setProperty('--spin', `${(1 - progress) ** 2 * -200}deg`);
    lay((place) => TUMBLE[(place + Math.floor(progress * 4)) % 6]);
  });

/** @param {number} count */
export function diceTray(count) {
  const element = html('div', { class: count > 3 ? 'dice many' : 'dice', role: 'img' });

  /** @param {number[]} faces */
  function lay(faces) {
    fill(element, ...faces.map((face) => die(face)));
  }

  /** @param {number[] | null} faces Blank dice if null. */
  function show(faces) {
    element.setAttribute('aria-label', faces ? `Dice: ${faces.join(', ')}` : 'Blank dice');
    lay(faces ?? Array(count).fill(0));
  }

  /**
   * @param {number[]} faces
   * @param {Tween} tween
   */
  async function roll(faces, tween) {
    await tumble(element, tween, (faceAt) => lay(faces.map((_, place) => faceAt(place))));
    show(faces);
  }

  show(null);
  return { element, show, roll };
}
