// The fields that a new table and an evening's next game share: who plays, and the clock.

import { strategiesFor } from '../catalog.js';
import { fill, html, setText } from '../dom.js';
import { field, range, select } from '../widgets.js';
import { CLOCKS, SERVERS_CLOCK, turnSeconds } from './game-fields.js';
import { lengthOf } from './clock.js';

/** @import { Game } from '../types.js' */

const DAY = 24 * 3600;

/**
 * Replaces a list's values. The chosen one stays if it can, and otherwise gives way to `instead`.
 * @param {HTMLSelectElement} list
 * @param {string[]} values
 * @param {string | undefined} instead
 */
function offerOnly(list, values, instead) {
  const chosen = values.includes(list.value) ? list.value : instead;
  fill(list, ...values.map((value) => html('option', { selected: value === chosen }, value)));
}

/**
 * @param {number} [last] The clock of the game before, which then stands for the usual one.
 * @returns {[number, string][]}
 */
function clocksWith(last) {
  const all = new Map(CLOCKS);
  for (const days of [1, 3, 7]) all.set(days * DAY, `${lengthOf(days * DAY)} a turn`);
  if (last !== undefined) all.delete(SERVERS_CLOCK);
  if (last && !all.has(last)) all.set(last, lengthOf(last));
  return [...all];
}

/**
 * Who plays: only as many bots as leave a seat, and only those that can play there. Nobody waits
 * for a player who is alone with the house, so that table has no clock unless one is picked.
 * @param {Game} game
 * @param {{seats: number, bots: number, clock?: number}} usual
 */
export function seatingFields(game, usual = { seats: game.seats.default, bots: 0 }) {
  const seats = select('seats', range(game.seats.min, game.seats.max), usual.seats);
  const bots = select('bots', [usual.bots]);
  const strategy = select('strategy', []);
  const clock = select('clock', clocksWith(usual.clock), usual.clock);
  let clockPicked = usual.clock !== undefined;
  const manner = html('span');
  const strategyField = field('How the bots play', strategy, manner);

  function fit() {
    const able = strategiesFor(game, Number(seats.value));
    const counts = range(0, able.length > 0 ? Number(seats.value) - 1 : 0).map(String);
    const names = able.map((kind) => kind.strategy);
    offerOnly(bots, counts, counts.at(-1));
    offerOnly(strategy, names, names[0]);
    setText(manner, able[strategy.selectedIndex]?.description ?? '');
    strategyField.hidden = bots.value === '0';
    const alone = Number(bots.value) === Number(seats.value) - 1;
    if (!clockPicked) clock.value = String(alone ? 0 : SERVERS_CLOCK);
  }

  for (const list of [seats, bots, strategy]) list.addEventListener('change', fit);
  clock.addEventListener('change', () => (clockPicked = true));
  fit();
  return {
    menus: [field('Seats', seats), field('Bots among them', bots), field('Time to act', clock)],
    strategy: strategyField,
    read: () => ({
      seats: Number(seats.value),
      bots: Array(Number(bots.value)).fill(strategy.value),
      turn_seconds: turnSeconds(clock),
    }),
  };
}
