// Shows at once that a tapped button waits for the server, and soon that the line is slow.

import { html, setText } from '../dom.js';

const SLOW_MS = 1500;

/** @param {AbortSignal} signal */
export function slowLineNote(signal) {
  const element = html('p', { class: 'note', role: 'status' });
  /** @type {Element | null} */
  let tapped = null;
  /** @type {Set<{button: Element | null, slow: boolean}>} */
  const waits = new Set();

  /** @param {Event} event */
  const noteTap = ({ target }) => (tapped = /** @type {Element} */ (target).closest('button'));
  addEventListener('click', noteTap, { capture: true, signal });

  /** @param {Element | null} button */
  function draw(button) {
    const all = [...waits];
    if (all.some((wait) => wait.button === button)) button?.setAttribute('aria-busy', 'true');
    else button?.removeAttribute('aria-busy');
    setText(element, all.some(({ slow }) => slow) ? 'The line is slow. Still trying…' : '');
  }

  return {
    element,

    /** To be called as a tap is handled. @param {Promise<unknown>} answer */
    until(answer) {
      const wait = { button: tapped, slow: false };
      const timer = setTimeout(() => {
        wait.slow = true;
        draw(wait.button);
      }, SLOW_MS);
      waits.add(wait);
      draw(wait.button);
      return answer.finally(() => {
        clearTimeout(timer);
        waits.delete(wait);
        draw(wait.button);
      });
    },
  };
}
