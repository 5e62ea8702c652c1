// What has happened at the table.

import { html } from '../dom.js';
import { panel } from '../widgets.js';
import { createFeed } from './feed.js';

/** @import { Told } from '../types.js' */

/** @param {Told} told */
export const lineOf = ({ sentences }) => html('p', {}, sentences.join(' '));

export function eventsPanel() {
  const feed = createFeed('Events');
  return {
    element: panel('Events', 'events', feed.element),
    clear: feed.clear,

    /** @param {Told} told */
    add(told) {
      if (told.sentences.length > 0) feed.add(lineOf(told));
    },
  };
}
