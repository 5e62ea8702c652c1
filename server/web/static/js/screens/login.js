// Signs in a user of the operator's own site, or sends them there.

import { fill, html } from '../dom.js';
import { endLogins, isSame, knownPlayers, watchPlayers } from '../net/players.js';
import { loginLink } from '../panels/login.js';
import { createSignIn } from '../panels/sign-in.js';
import { button, problemLine } from '../widgets.js';
import { loading } from './notice.js';

/** @import { Player } from '../net/players.js' */
/** @import { Door } from '../panels/sign-in.js' */

/**
 * @param {string} title
 * @param {{message: string}} cause
 * @param {Element} otherWay
 */
function signInAgain(title, cause, otherWay) {
  const problem = problemLine();
  problem.show(cause);
  const parts = [problem.element, loginLink(), html('div', {}, otherWay)];
  return html('div', { class: 'panel sheet' }, html('h1', {}, title), ...parts);
}

/**
 * @param {Door} door
 * @param {string} jwt
 */
export function loginScreen(door, jwt) {
  const screen = loading('Signing you in…');
  createSignIn(door).greet({ jwt }, (refusal) => {
    // Whoever has come may not be the one who was here.
    endLogins();
    const goOn = button('Go on without it', door.done, { class: 'quiet' });
    fill(screen, signInAgain('That login did not work', refusal, goOn));
  });
  return screen;
}

/**
 * For a login that has run out, or a guest where none are taken.
 * @param {Door} door
 * @param {Player} player
 * @param {() => void} switchPlayer
 */
export function loginNeededScreen(door, player, switchPlayer) {
  /** Another tab may have signed in again. */
  function renew() {
    const latest = knownPlayers().find((one) => isSame(one, player));
    if (latest && latest.token !== player.token) createSignIn(door).proceedAs(latest);
  }

  queueMicrotask(renew);
  watchPlayers(renew, door.signal);
  const message = player.login_until
    ? 'your login here has ended. To go on, sign in again through your site'
    : 'this server now takes no guests. Sign in through its site';
  return signInAgain(
    'Sign in to play',
    { message },
    button('I am someone else', switchPlayer, { class: 'quiet' }),
  );
}
