// What has happened at the table, with the verdict on each roll.

import { html } from '../dom.js';
import { panel } from '../widgets.js';
import { createFeed } from './feed.js';

/** @import { Told } from '../types.js' */

const MARKS = {
  verified: {
    text: '✓ verified',
    title: 'The proof holds, and your own randomness is in this roll.',
  },
  committed: {
    text: '◇ committed',
    title: 'The proof holds, but no fresh randomness of yours is in this roll.',
  },
  failed: { text: '✗ proof failed', title: 'The server did not prove this roll.' },
};

/** @param {Told} told */
export function eventLine({ sentences, verdict }) {
  const line = html('p', {}, sentences.join(' '));
  if (verdict) {
    const { text, title } = MARKS[verdict.mark];
    line.append(' ', html('span', { class: `mark ${verdict.mark}`, title }, text));
  }
  return line;
}

export function eventsPanel() {
  const feed = createFeed('Events');
  return {
    element: panel('Events', 'events', feed.element),
    clear: feed.clear,

    /** @param {Told} told */
    add(told) {
      if (told.sentences.length > 0 || told.verdict) feed.add(eventLine(told));
    },
  };
}
