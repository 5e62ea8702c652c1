// Counts down to the table's next deadline.

import { html, setText } from '../dom.js';

/** @import { Table } from '../types.js' */

const URGENT_SECONDS = 10;

/** @param {number} seconds */
function format(seconds) {
  if (seconds >= 3600) return `${Math.round(seconds / 3600)} h`;
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

/** @param {AbortSignal} signal */
export function createClock(signal) {
  const element = html('span', { class: 'clock', role: 'timer', 'aria-label': 'Time left' });
  /** As a reading of `performance.now()`, since the device's date may be wrong. */
  let deadline = Infinity;

  function tick() {
    const seconds = Math.max(0, Math.ceil((deadline - performance.now()) / 1000));
    element.hidden = deadline === Infinity;
    element.classList.toggle('urgent', seconds <= URGENT_SECONDS);
    setText(element, format(seconds));
  }

  const timer = setInterval(tick, 250);
  signal.addEventListener('abort', () => clearInterval(timer));
  return {
    element,
    /** @param {Table} table */
    draw({ waiting, epoch = 0 }) {
      deadline = Math.min(...waiting.map((turn) => turn.deadline ?? Infinity)) - epoch;
      tick();
    },
  };
}
