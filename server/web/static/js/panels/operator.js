// What the server's operator tells every screen: notices, and the address for invitations.

import { fill, html } from '../dom.js';
import { hallUrl } from '../net/site.js';
import { button } from '../widgets.js';

/** @import { Listener } from '../net/connection.js' */

let site = hallUrl();

/** Where others reach this server. */
export const publicSite = () => site;

/**
 * @param {HTMLElement} board Shows the latest notice until it is dismissed.
 * @param {Listener} listener
 * @returns {Listener} The same, noting what the operator says.
 */
export function overhearOperator(board, listener) {
  return {
    online: (welcome) => {
      site = welcome.public_url ?? hallUrl();
      listener.online?.(welcome);
    },
    message: (message) => {
      if (message.type !== 'notice') return listener.message?.(message);
      const text = html('p', {}, 'The operator says: ', html('bdi', {}, message.text));
      const dismiss = button('Dismiss', () => fill(board));
      fill(board, html('div', { class: 'panel row wrap' }, text, dismiss));
    },
  };
}
