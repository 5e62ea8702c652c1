// The address for invitations, which the server's operator may have set.

import { hallUrl } from '../net/site.js';

/** @import { Listener } from '../net/connection.js' */

let site = hallUrl();

/** Where others reach this server. */
export const publicSite = () => site;

/**
 * @param {Listener} listener
 * @returns {Listener} The same, noting the address in each welcome.
 */
export function notingPublicSite(listener) {
  return {
    ...listener,
    online: (welcome) => {
      site = welcome.public_url ?? hallUrl();
      listener.online?.(welcome);
    },
  };
}
