// A finished game as a graph and in words, with luck told apart from decisions.

import { html, svg } from '../dom.js';
import { leaverOf, nameOf } from '../table/narration.js';
import { chip, panel, standingsTable } from '../widgets.js';

/** @import { Game, Table } from '../types.js' */
/** @typedef {Required<Wire.Analysis>} Review */

const NOTICEABLE = 0.005;
const MOST_TOLD = 3;
const MOVERS = ['player', 'clock', 'house'];
const PLOT = { left: 38, right: 328, top: 12, bottom: 152 };

/** @type {(step: Wire.ReviewedAction) => number} */
const costOf = ({ cost }) => cost ?? 0;

/** @type {(fraction: number) => string} */
const percent = (fraction) => `${Math.round(100 * fraction)}%`;

/** @param {number} fraction */
function signedPoints(fraction) {
  const points = Math.round(100 * fraction);
  return points === 0 ? '0' : `${points > 0 ? '+' : '−'}${Math.abs(points)}`;
}

/** The seat that the viewer played, even if they left it or only watch now. @param {Table} table */
function seatPlayed({ seats, leavers = [], viewer }) {
  const seat = seats.findIndex((occupant) => occupant?.player === viewer);
  return seat >= 0 ? seat : (leavers.find(({ player }) => player === viewer)?.seat ?? null);
}

/**
 * Who had the seat then: the clock moves for a player, but the house moves for itself.
 * @param {Table} table
 * @param {{seat: number, by: string}} mover
 */
function holderOf(table, { seat, by }) {
  return (by !== 'house' && leaverOf(table, seat)) || nameOf(table.seats, seat);
}

/**
 * The viewer's own come first.
 * @param {Wire.ReviewedAction[]} actions
 * @param {number | null} viewer
 */
function costliest(actions, viewer) {
  /** @param {Wire.ReviewedAction} step */
  const weight = (step) => Number(step.seat === viewer && step.by === 'player') + costOf(step);
  return actions
    .filter((step) => costOf(step) >= NOTICEABLE)
    .sort((one, other) => weight(other) - weight(one))
    .slice(0, MOST_TOLD);
}

/**
 * @param {Game} game
 * @param {Table} table
 * @param {Wire.ReviewedAction} step
 */
function mistakeLine(game, table, step) {
  const points = Number((100 * costOf(step)).toFixed(1));
  return html(
    'li',
    {},
    `Turn ${step.turn}: ${step.by === 'clock' ? 'the clock’s ' : ''}`,
    `${game.ui.decisions[step.action] ?? step.action} cost `,
    step.seat === seatPlayed(table) && step.by !== 'house'
      ? 'you'
      : html('bdi', {}, holderOf(table, step)),
    ` ${points} ${points === 1 ? 'point' : 'points'}.`,
  );
}

/**
 * A roll slopes from one turn to the next. A decision stays in its turn, so it is upright.
 * @param {Review} review
 * @param {number} seat Whose chance to draw.
 * @param {Wire.ReviewedAction[]} told The decisions that bear their number in the list below.
 */
function graph({ opening, actions }, seat, told) {
  const { left, right, top, bottom } = PLOT;
  const last = actions[actions.length - 1];
  /** @param {number} turn */
  const x = (turn) => left + ((right - left) * turn) / Math.max(1, last.turn);
  /** @param {number} chance */
  const y = (chance) => bottom - (bottom - top) * chance;

  const levels = [0, 0.5, 1].flatMap((chance) => [
    svg('path', { class: 'level', d: `M${left} ${y(chance)}H${right}` }),
    svg('text', { class: 'end', x: left - 5, y: y(chance) + 4 }, percent(chance)),
  ]);
  const turns = [...new Set([0, Math.round(last.turn / 2), last.turn])].map((turn) =>
    svg('text', { x: x(turn), y: bottom + 20 }, turn === 0 ? 'turn 0' : String(turn)),
  );
  const line = actions.map(({ turn, chances }) => `L${x(turn)} ${y(chances[seat])}`).join('');
  const decisions = actions.flatMap((step, index) => {
    if (costOf(step) < NOTICEABLE) return [];
    const before = actions[index - 1]?.chances ?? opening;
    const d = `M${x(step.turn)} ${y(before[seat])}V${y(step.chances[seat])}`;
    return svg('path', { class: 'decision', d });
  });
  const numbers = told.map((step, index) => {
    const level = y(step.chances[seat]);
    const middle = level + (step.chances[seat] > 0.5 ? 30 : -30);
    return svg(
      'g',
      { class: 'pin', transform: `translate(${x(step.turn)} ${middle})` },
      svg('path', { d: `M0 0V${level - middle}` }),
      svg('circle', { r: 8 }),
      svg('text', { y: 4 }, String(index + 1)),
    );
  });
  const description = `From ${percent(opening[seat])} at the start to ${percent(last.chances[seat])} after turn ${last.turn}`;
  return svg(
    'svg',
    { class: 'graph', viewBox: '0 0 340 178', role: 'img', 'aria-label': description },
    ...levels,
    ...turns,
    svg('path', { class: 'luck', d: `M${left} ${y(opening[seat])}${line}` }),
    ...numbers,
    ...decisions,
  );
}

/** @type {(className: string, d: string, text: string) => Element} */
const key = (className, d, text) =>
  html(
    'span',
    {},
    svg(
      'svg',
      { viewBox: '0 0 20 14', 'aria-hidden': 'true' },
      svg('path', { class: className, d }),
    ),
    text,
  );

/**
 * @param {Table} table
 * @param {Review} review
 */
function summary(table, { shares }) {
  /** @param {Wire.Share} share */
  const row = (share) => {
    const byClock = share.by === 'clock';
    const name = html('bdi', {}, holderOf(table, share));
    return html(
      'tr',
      {},
      html('th', { scope: 'row' }, chip(share.seat), byClock ? ' The clock, for ' : ' ', name),
      html('td', {}, byClock ? '–' : signedPoints(share.luck)),
      html('td', {}, signedPoints(-share.given_away)),
    );
  };
  const rows = [...shares]
    .sort(
      (one, other) => one.seat - other.seat || MOVERS.indexOf(one.by) - MOVERS.indexOf(other.by),
    )
    .map(row);
  return standingsTable(
    'In percentage points of winning chance.',
    ['Player', 'Luck', 'Decisions'],
    rows,
  );
}

/**
 * @param {Game} game
 * @param {Table} table
 * @param {Review} review With at least one action.
 */
export function reviewPanel(game, table, review) {
  const played = seatPlayed(table);
  const seat = played ?? 0;
  const told = costliest(review.actions, played);
  const whose = played === null ? `${holderOf(table, { seat, by: 'player' })}’s` : 'Your';
  const figure = html(
    'figure',
    {},
    html('figcaption', {}, html('bdi', {}, whose), ' chance of winning, under perfect play'),
    graph(review, seat, told),
    html(
      'p',
      { class: 'legend' },
      key('luck', 'M1 11L8 4L12 9L19 3', 'Luck: a roll'),
      key('decision', 'M10 3V11', 'A costly decision'),
    ),
  );
  return panel(
    'Review',
    'review',
    figure,
    summary(table, review),
    told.length > 0
      ? html('ol', {}, ...told.map((step) => mistakeLine(game, table, step)))
      : html('p', {}, 'No decision cost as much as half a point.'),
    !review.exact && html('small', {}, 'These figures are rough: this board is hard to solve.'),
  );
}
