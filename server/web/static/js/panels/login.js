// The way out to the operator's own site, and back from it with a token.

import { admission } from '../catalog.js';
import { fill, html } from '../dom.js';
import { load, save } from '../net/storage.js';

const BOUND_FOR = 'dicehall.bound-for';

/**
 * Takes the token out of the address, and so out of the way back and any link that is copied. It is
 * empty if the site says that nobody is signed in.
 */
export function takeJwt() {
  const [whole, jwt] = /[#?&]jwt=([^&]*)/.exec(location.hash) ?? [];
  if (!whole) return undefined;
  const [earlier = '#/'] = load('sessionStorage', BOUND_FOR);
  const [route] = location.hash.replace(whole, '#').split(/(?!^)[#?&]/);
  save('sessionStorage', BOUND_FOR, []);
  history.replaceState(null, '', route.length > 2 ? route : earlier);
  return jwt;
}

/** Empty unless the operator has said where people sign in. */
export function loginLink() {
  const slot = html('div', { class: 'slot' });
  admission.then(({ login_url: href }) => {
    if (!href) return;
    // A site's own pages may refuse to be framed.
    const link = html(
      'a',
      { class: 'button primary', href, target: '_top' },
      `Sign in at ${new URL(href).host}`,
    );
    link.addEventListener('click', () =>
      save('sessionStorage', BOUND_FOR, [location.hash.replace('#/guest/', '#/table/') || '#/']),
    );
    fill(slot, link);
  });
  return slot;
}
