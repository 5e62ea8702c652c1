// A scrolling list that screen readers announce, and that forgets its oldest lines.

import { html } from '../dom.js';

export const MOST_LINES = 100;

/** Its style scrolls it from the end, so the browser keeps the newest line in view. @param {string} label */
export function createFeed(label) {
  const lines = html('div');
  return {
    element: html('div', { class: 'feed', role: 'log', 'aria-label': label, tabindex: 0 }, lines),
    clear: () => lines.replaceChildren(),

    /** Leaves alone those that it has, or they would be read out again. @param {Element[]} wanted */
    show(wanted) {
      for (const line of [...lines.children]) if (!wanted.includes(line)) line.remove();
      wanted.forEach((line, index) => {
        if (lines.children[index] !== line) lines.insertBefore(line, lines.children[index] ?? null);
      });
    },

    /** @param {Element} line */
    add(line) {
      lines.append(line);
      if (lines.childElementCount > MOST_LINES) lines.firstElementChild?.remove();
    },
  };
}
