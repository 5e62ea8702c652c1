// What has happened at the table, with the mark of each roll.

import { panel } from '../widgets.js';
import { createFeed } from './feed.js';

/** @import { Told } from '../types.js' */

/** @type {Record<string, number>} */
const STEPS = { ArrowUp: -1, ArrowDown: 1 };

/** @param {(told: Told) => Element} lineOf */
export function eventsPanel(lineOf) {
  const feed = createFeed('Events');
  const marks = () => [...feed.element.querySelectorAll('button')];

  // Tab stops only at the newest mark, or fifty would stand before the chat. Arrows reach the rest.
  feed.element.addEventListener('keydown', (event) => {
    const at = marks().findIndex((mark) => mark === event.target);
    if (at < 0 || !(event.key in STEPS)) return;
    event.preventDefault();
    marks()[at + STEPS[event.key]]?.focus();
  });

  return {
    element: panel('Events', 'events', feed.element),
    clear: feed.clear,

    /** @param {Told} told */
    add(told) {
      if (told.proof) marks().at(-1)?.setAttribute('tabindex', '-1');
      if (told.sentences.length > 0 || told.proof) feed.add(lineOf(told));
    },
  };
}
