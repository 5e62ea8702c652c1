// Shows the screen that the address names, as the player that this tab belongs to.

import { games, loadGames } from './catalog.js';
import { fill, html, setText } from './dom.js';
import { Connection } from './net/connection.js';
import { currentPlayer, forget } from './net/players.js';
import { Invitations, invitationNotice } from './panels/invitations.js';
import { overhearOperator } from './panels/operator.js';
import { leaderboardScreen } from './screens/leaderboard.js';
import { lobbyScreen } from './screens/lobby.js';
import { nameScreen } from './screens/name.js';
import { newTableScreen } from './screens/new-table.js';
import { deadEnd, loading } from './screens/notice.js';
import { replayScreen } from './screens/replay.js';
import { tableScreen } from './screens/table.js';
import { pressShortcut } from './widgets.js';

/** @import { Context } from './types.js' */

/** @type {Map<string, (context: Context, argument: string) => Element>} */
const SCREENS = new Map([
  ['new', newTableScreen],
  ['table', (context, id) => tableScreen(context, id, 'join')],
  ['watch', (context, id) => tableScreen(context, id, 'watch')],
  ['replay', replayScreen],
  ['leaderboard', leaderboardScreen],
]);

const PARTS = ['screen', 'link', 'player', 'notice', 'operator'];
const [main, link, switcher, notice, board] = PARTS.map(
  (id) => /** @type {HTMLElement} */ (document.getElementById(id)),
);
const invitations = new Invitations();
const gamesLoaded = loadGames(showLink);
let showing = new AbortController();

/** @param {boolean} online */
function showLink(online) {
  setText(link, online ? '' : 'Offline. Reconnecting…');
}

/** @param {(signal: AbortSignal) => Element} screen */
function show(screen) {
  showing.abort();
  showing = new AbortController();
  showLink(true);
  document.title = 'Dicehall';
  fill(notice);
  fill(main, screen(showing.signal));
  const first = main.querySelector('input');
  (first?.autofocus ? first : main).focus({ preventScroll: true });
  scrollTo(0, 0);
}

/**
 * @param {() => void} done
 * @param {string} [reason] Why a known player is asked again.
 */
function askName(done, reason) {
  const invited = /^#\/(table|guest)\//.test(location.hash);
  switcher.hidden = true;
  show((signal) => nameScreen({ signal, showLink, done, invited, reason }));
}

/** @param {AbortSignal} signal */
function awaitGames(signal) {
  gamesLoaded.then(() => signal.aborted || route());
  return loading('Opening the hall…');
}

function route() {
  const [, name, argument = ''] = location.hash.split('/');
  if (name === 'guest') return askName(() => location.replace(`#/table/${argument}`));
  const player = currentPlayer();
  if (!player) return askName(route);
  if (games.size === 0) return show(awaitGames);

  /** @param {import('./net/connection.js').Refusal} refusal */
  const refused = (refusal) => {
    if (refusal.code !== 'bad_token') return show(() => deadEnd('You cannot come in', refusal));
    forget(player);
    askName(route, `the server no longer knows ${player.name}, so please give a name again`);
  };
  const screen = SCREENS.get(name) ?? lobbyScreen;
  switcher.hidden = false;
  fill(switcher, html('bdi', {}, player.name), html('small', {}, ' Switch'));
  show((signal) => {
    const caller = { hello: { token: player.token }, signal, showLink, refused };
    /** @type {Context['connect']} */
    const connect = (listener) =>
      new Connection(caller, overhearOperator(board, invitations.overhear(listener)));
    const here = name === 'table' ? argument : undefined;
    invitations.onChange(() => fill(notice, invitationNotice(invitations, here)), signal);
    return screen({ signal, connect, invitations }, argument);
  });
}

switcher.addEventListener('click', () => askName(route));
addEventListener('hashchange', route);
addEventListener('keydown', pressShortcut);
route();
