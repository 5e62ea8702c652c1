// Counts down to a deadline, as a reading of `performance.now()`, since the device's date may be wrong.

import { html, setText } from '../dom.js';
import { counted } from '../widgets.js';

/** @import { Table } from '../types.js' */

const TICK_MS = 250;
const URGENT_SECONDS = 10;

/** From this length on, a clock is for players who are not there together. */
export const LONG_CLOCK = 3600;

/** Such as "3 days". @param {number} seconds */
export function lengthOf(seconds) {
  const units = { day: 86_400, hour: 3600, minute: 60, second: 1 };
  const [unit, size] = Object.entries(units).find(([, one]) => seconds % one === 0) ?? ['', 1];
  return counted(seconds / size, unit);
}

/** @param {number} seconds */
function format(seconds) {
  const hours = Math.round(seconds / 3600);
  if (hours >= 24) return `${Math.floor(hours / 24)} d${hours % 24 ? ` ${hours % 24} h` : ''}`;
  if (seconds >= 3600) return `${hours} h`;
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

/**
 * @param {HTMLElement} element
 * @param {number} deadline
 */
function tick(element, deadline) {
  const seconds = Math.max(0, Math.ceil((deadline - performance.now()) / 1000));
  element.hidden = deadline === Infinity;
  element.classList.toggle('urgent', seconds <= URGENT_SECONDS);
  setText(element, format(seconds));
}

const face = () => html('span', { class: 'clock', role: 'timer', 'aria-label': 'Time left' });

/** When the players of a tournament's game must have come. @param {Table} table */
export function timeToCome({ status, come_by: comeBy = Infinity, epoch = 0 }) {
  return status === 'open' ? comeBy - epoch : Infinity;
}

/**
 * When a page that lingers should move on, so that most of the time to come is left for the way.
 * @param {Table | undefined} game
 * @param {number} lingerMs
 */
export function timeToGo(game, lingerMs) {
  const now = performance.now();
  return now + Math.min(lingerMs, game ? (timeToCome(game) - now) / 4 : Infinity);
}

/** A clock for `refill`, which runs for as long as it is on the page. @param {number} deadline */
export function countdown(deadline) {
  const element = face();
  element.dataset.deadline = String(deadline);
  const timer = setInterval(
    () => (element.isConnected ? tick(element, deadline) : clearInterval(timer)),
    TICK_MS,
  );
  tick(element, deadline);
  return element;
}

/** Shows a table's next deadline. @param {AbortSignal} signal */
export function createClock(signal) {
  const element = face();
  let deadline = Infinity;
  const timer = setInterval(() => tick(element, deadline), TICK_MS);
  signal.addEventListener('abort', () => clearInterval(timer));
  return {
    element,
    /** @param {Table} table */
    draw(table) {
      const { waiting, epoch = 0 } = table;
      const turns = waiting.map((turn) => (turn.deadline ?? Infinity) - epoch);
      deadline = Math.min(timeToCome(table), ...turns);
      tick(element, deadline);
    },
  };
}
