// Stands in for a screen that is not there yet, or cannot be shown.

import { html } from '../dom.js';
import { problemLine } from '../widgets.js';

/** @param {string} text */
export function loading(text) {
  return html('div', { class: 'slot' }, html('h1', { class: 'loading' }, text));
}

/**
 * @param {string} title
 * @param {{message: string}} cause
 */
export function deadEnd(title, cause) {
  const problem = problemLine();
  problem.show(cause);
  const back = html('a', { class: 'button primary', href: '#/' }, 'Go to the lobby');
  return html('div', { class: 'panel sheet' }, html('h1', {}, title), problem.element, back);
}
