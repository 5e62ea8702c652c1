// Shows the screen that the address names, as the player that this tab belongs to.

import { games, loadGames } from './catalog.js';
import { fill, html, refill, setText } from './dom.js';
import { Connection } from './net/connection.js';
import { MyGames } from './net/my-games.js';
import { amend, currentPlayer, forget } from './net/players.js';
import { alertToTurn } from './panels/alerts.js';
import { invitationNotice } from './panels/invitations.js';
import { noticeBoard } from './panels/operator-notice.js';
import { notingPublicSite } from './panels/operator.js';
import { showWaiting } from './panels/waiting.js';
import { accountScreen } from './screens/account.js';
import { bannedScreen } from './screens/banned.js';
import { leaderboardScreen } from './screens/leaderboard.js';
import { lobbyScreen } from './screens/lobby.js';
import { nameScreen } from './screens/name.js';
import { newTableScreen } from './screens/new-table.js';
import { newTournamentScreen } from './screens/new-tournament.js';
import { deadEnd, loading } from './screens/notice.js';
import { replayScreen } from './screens/replay.js';
import { tableScreen } from './screens/table.js';
import { tournamentScreen } from './screens/tournament.js';
import { pressShortcut } from './widgets.js';

/** @import { Link, Refusal } from './net/connection.js' */
/** @import { Player } from './net/players.js' */
/** @import { Context } from './types.js' */

/** @type {Map<string, (context: Context, argument: string) => Element>} */
const SCREENS = new Map([
  ['new', newTableScreen],
  ['table', (context, id) => tableScreen(context, id, 'join')],
  ['watch', (context, id) => tableScreen(context, id, 'watch')],
  ['new-tournament', newTournamentScreen],
  ['tournament', tournamentScreen],
  ['replay', replayScreen],
  ['leaderboard', leaderboardScreen],
  ['me', accountScreen],
]);

const LINK_WORDS = { online: '', slow: 'No answer yet…', offline: 'Offline. Reconnecting…' };

const PARTS = ['screen', 'link', 'player', 'account', 'switch', 'notice', 'operator'];
const [main, link, identity, account, switcher, notice, board] = PARTS.map(
  (id) => /** @type {HTMLElement} */ (document.getElementById(id)),
);
const gamesLoaded = loadGames(showLink);
const showNotice = noticeBoard(board);
let showing = new AbortController();
/** Lasts while the tab stays with a player. @type {{myGames: MyGames, end: AbortController} | null} */
let visit = null;

/** @param {Link} state */
function showLink(state) {
  setText(link, LINK_WORDS[state]);
}

/** @param {(signal: AbortSignal) => Element} screen */
function show(screen) {
  showing.abort();
  showing = new AbortController();
  showLink('online');
  document.title = 'Dicehall';
  fill(notice);
  showWaiting([]);
  fill(main, screen(showing.signal));
  const first = main.querySelector('input');
  (first?.autofocus ? first : main).focus({ preventScroll: true });
  scrollTo(0, 0);
}

function endVisit() {
  visit?.end.abort();
  visit = null;
  showNotice();
}

/**
 * @param {() => void} done
 * @param {{reason?: string, code?: string}} [more]
 */
function askName(done, more) {
  const goal = location.hash.split('/')[1];
  endVisit();
  identity.hidden = true;
  show((signal) => nameScreen({ signal, showLink, done, goal, ...more }));
}

/**
 * @param {Player} player
 * @param {Refusal} refusal
 */
function turnAway(player, refusal) {
  endVisit();
  if (refusal.code === 'banned') {
    amend({ ...player, banned: true });
    return route();
  }
  if (refusal.code !== 'bad_token') return show(() => deadEnd('You cannot come in', refusal));
  const name = currentPlayer()?.name;
  forget(player);
  askName(route, {
    reason: `The server no longer knows ${name} on this device: it was signed out from another, or away too long. Use a code to come back, or a name to start afresh.`,
  });
}

/** @param {Player} player */
function awaitPardon(player) {
  endVisit();
  identity.hidden = true;
  const over = () => {
    amend({ ...player, banned: false });
    route();
  };
  show((signal) => bannedScreen({ hello: { token: player.token }, signal, showLink }, over));
}

/** The id of the table in the address, written as the server writes it. */
function tableHere() {
  const typed = location.hash.match(/^#\/(?:table|watch|replay|tournament)\/(.*)/)?.[1] ?? '';
  const id = typed.toUpperCase().replaceAll('O', '0').replace(/[IL]/g, '1');
  return id.replace(/^(\w{4})-?/, '$1-');
}

/** @param {Player} player */
function beginVisit(player) {
  const { token } = player;
  const end = new AbortController();
  /** @type {MyGames} */
  const myGames = new MyGames(
    {
      hello: { token },
      signal: end.signal,
      showLink() {},
      refused: (why) => turnAway(player, why),
    },
    {
      named(name) {
        amend({ name, token, player: myGames.player });
        fill(account, html('bdi', {}, name));
      },
      noticed: showNotice,
      turnCame: (table) => alertToTurn(table, table.table === tableHere()),
    },
  );
  fill(account, html('bdi', {}, player.name));
  identity.hidden = false;
  return { myGames, end };
}

/** @param {MyGames} myGames */
function showWhatWaits(myGames) {
  const here = tableHere();
  const seen = location.hash.startsWith('#/table/') ? here : '';
  showWaiting(myGames.playing.filter((table) => myGames.isMyTurn(table) && table.table !== seen));
  // The lobby lists the invitations itself.
  refill(notice, SCREENS.has(location.hash.split('/')[1]) && invitationNotice(myGames, here));
}

/** @param {AbortSignal} signal */
function awaitGames(signal) {
  gamesLoaded.then(() => signal.aborted || route());
  return loading('Opening the hall…');
}

function route() {
  const [, name, argument = ''] = location.hash.split('/');
  const player = currentPlayer();
  if (player?.banned) return awaitPardon(player);
  if (name === 'guest') return askName(() => location.replace(`#/table/${argument}`));
  if (name === 'link') return askName(() => location.replace('#/'), { code: argument });
  if (!player) return askName(route);
  if (games.size === 0) return show(awaitGames);

  const { myGames } = (visit ??= beginVisit(player));
  const screen = SCREENS.get(name) ?? lobbyScreen;
  show((signal) => {
    const refused = (/** @type {Refusal} */ why) => turnAway(player, why);
    const caller = { hello: { token: player.token }, signal, showLink, refused };
    /** @type {Context['connect']} */
    const connect = (listener) => new Connection(caller, notingPublicSite(listener));
    myGames.follow(() => showWhatWaits(myGames), signal);
    return screen({ signal, connect, myGames }, argument);
  });
}

switcher.addEventListener('click', () => askName(route));
addEventListener('hashchange', route);
addEventListener('keydown', pressShortcut);
route();
