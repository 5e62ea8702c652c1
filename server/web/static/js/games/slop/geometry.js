// Where things lie on the board's drawing.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {(progress: number) => Point} Curve */

export const CELL = 100;
export const LAST_SQUARE = 100;

/**
 * Rows run to and fro from the bottom left. Square 0 is the strip below the board.
 * @param {number} square
 * @returns {Point}
 */
export function centre(square) {
  if (square === 0) return { x: CELL / 2, y: 10.62 * CELL };
  const row = Math.floor((square - 1) / 10);
  const along = (square - 1) % 10;
  return { x: ((row % 2 === 0 ? along : 9 - along) + 0.5) * CELL, y: (9.5 - row) * CELL };
}

/** @type {(from: Point, to: Point) => number} */
export const distance = (from, to) => Math.hypot(to.x - from.x, to.y - from.y);

/** @type {(from: Point, to: Point) => Curve} */
export const straight = (from, to) => (progress) => ({
  x: from.x + (to.x - from.x) * progress,
  y: from.y + (to.y - from.y) * progress,
});

/**
 * The direction of travel, in radians.
 * @param {Curve} curve
 * @param {number} progress
 */
export function heading(curve, progress) {
  const [before, after] = [curve(progress - 0.01), curve(progress + 0.01)];
  return Math.atan2(after.y - before.y, after.x - before.x);
}

/**
 * The point `offset` to the side of a curve.
 * @param {Curve} curve
 * @param {number} progress
 * @param {number} offset
 */
export function beside(curve, progress, offset) {
  const { x, y } = curve(progress);
  const angle = heading(curve, progress);
  return { x: x - Math.sin(angle) * offset, y: y + Math.cos(angle) * offset };
}

/**
 * A snake's spine, from head to tail.
 * @param {Point} head
 * @param {Point} tail
 * @returns {Curve}
 */
export function winding(head, tail) {
  const line = straight(head, tail);
  const bends = Math.max(2, Math.round(distance(head, tail) / 95));
  return (progress) => beside(line, progress, 21 * Math.sin(progress * bends * Math.PI));
}

/**
 * The way that a token takes along a path, in either direction.
 * @param {string} symbol
 * @param {number} from
 * @param {number} to
 * @returns {Curve}
 */
export function route(symbol, from, to) {
  if (symbol !== 'snake') return straight(centre(from), centre(to));
  const spine = winding(centre(Math.max(from, to)), centre(Math.min(from, to)));
  return from > to ? spine : (progress) => spine(1 - progress);
}
