// A scrolling list that screen readers announce, and that forgets its oldest lines.

import { html } from '../dom.js';

const MOST_LINES = 100;

/** @param {string} label */
export function createFeed(label) {
  const element = html('div', { class: 'feed', role: 'log', 'aria-label': label, tabindex: 0 });
  let scrolling = false;

  /** Stays with the newest line, unless the reader has scrolled back. Measures once per frame. */
  function follow() {
    if (scrolling || element.scrollHeight - element.scrollTop - element.clientHeight > 40) return;
    scrolling = true;
    requestAnimationFrame(() => {
      scrolling = false;
      element.scrollTop = element.scrollHeight;
    });
  }

  return {
    element,
    /** @param {Element} line */
    add(line) {
      follow();
      element.append(line);
      if (element.childElementCount > MOST_LINES) element.firstElementChild?.remove();
    },
  };
}
