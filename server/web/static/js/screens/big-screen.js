// A table for a whole room to see. Nobody is asked for a name: the screen is a guest of its own.

import { fill, html } from '../dom.js';
import { Connection } from '../net/connection.js';
import { currentPlayer } from '../net/players.js';
import { load, save } from '../net/storage.js';
import { notingPublicSite } from '../panels/operator.js';
import { button } from '../widgets.js';
import { deadEnd, loading } from './notice.js';
import { tableScreen } from './table.js';

/** @import { Refusal } from '../dicehall.js' */
/** @import { Door } from '../panels/sign-in.js' */

const KEY = 'dicehall.screen';

/**
 * @param {Door} door
 * @param {string} id
 * @param {() => void} askName For a server that takes no guest unasked, such as a private one.
 */
export function bigScreen({ signal, showLink, done }, id, askName) {
  const stage = html('div', { class: 'slot' }, loading('Finding the table…'));
  const enlarge = () => document.documentElement.requestFullscreen();

  /**
   * @param {string} token
   * @param {(refusal: Refusal) => void} refused
   */
  function watchAs(token, refused) {
    const caller = { hello: { token }, signal, showLink, refused };
    /** It has no games of its own to follow. @type {any} */
    const context = {
      signal,
      connect: (/** @type {any} */ listener) => new Connection(caller, notingPublicSite(listener)),
    };
    fill(stage, tableScreen(context, id, 'screen'));
  }

  /** @param {string[]} tokens */
  function beginAgainWith(...tokens) {
    save('localStorage', KEY, tokens);
    done();
  }

  /** @param {Refusal} refusal */
  const turnedAway = (refusal) => fill(stage, deadEnd('This screen cannot come in', refusal));

  function asTheBrowsersPlayer() {
    const player = currentPlayer();
    if (player) watchAs(player.token, turnedAway);
    else askName();
  }

  const [token] = load('localStorage', KEY);
  if (token)
    watchAs(token, (why) =>
      ['bad_token', 'login_required'].includes(why.code) ? beginAgainWith() : turnedAway(why),
    );
  else
    new Connection(
      { hello: { name: 'Big screen' }, signal, showLink, refused: asTheBrowsersPlayer },
      { online: (welcome) => beginAgainWith(welcome.token) },
    );
  return html(
    'div',
    { class: 'big-screen' },
    stage,
    document.fullscreenEnabled && button('Full screen', enlarge, { class: 'enlarge' }),
  );
}
