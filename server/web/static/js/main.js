// Shows the screen that the address names, as the player that this tab belongs to.

import { games, loadGames } from './catalog.js';
import { fill, html, refill, setText } from './dom.js';
import { Connection } from './net/connection.js';
import { MyGames } from './net/my-games.js';
import { amend, currentPlayer, endLogins, signOut, watchPlayers } from './net/players.js';
import { Seeker } from './net/seeker.js';
import { alertToTurn } from './panels/alerts.js';
import { takeSecret } from './panels/code-box.js';
import { invitationNotice } from './panels/invitations.js';
import { takeJwt } from './panels/login.js';
import { noticeBoard } from './panels/operator-notice.js';
import { notingPublicSite } from './panels/operator.js';
import { seekingNotice } from './panels/queue.js';
import { showWaiting } from './panels/waiting.js';
import { accountScreen } from './screens/account.js';
import { bigScreen } from './screens/big-screen.js';
import { leaderboardScreen, resultsScreen } from './screens/leaderboard.js';
import { lobbyScreen } from './screens/lobby.js';
import { loginNeededScreen, loginScreen } from './screens/login.js';
import { linkScreen, nameScreen } from './screens/name.js';
import { newTableScreen } from './screens/new-table.js';
import { newTournamentScreen } from './screens/new-tournament.js';
import { deadEnd, loading } from './screens/notice.js';
import { replayScreen } from './screens/replay.js';
import { tableScreen } from './screens/table.js';
import { tournamentScreen } from './screens/tournament.js';
import { bannedScreen, unknownScreen } from './screens/turned-away.js';
import { button, pressShortcut } from './widgets.js';

/** @import { Link, Refusal } from './dicehall.js' */
/** @import { Player } from './net/players.js' */
/** @import { Door } from './panels/sign-in.js' */
/** @import { Context } from './types.js' */

/** @type {Map<string, (context: Context, argument: string) => Element>} */
const SCREENS = new Map([
  ['new', newTableScreen],
  ['table', (context, id) => tableScreen(context, id, 'table')],
  ['watch', (context, id) => tableScreen(context, id, 'watch')],
  ['new-tournament', newTournamentScreen],
  ['tournament', tournamentScreen],
  ['replay', replayScreen],
  ['leaderboard', leaderboardScreen],
  ['results', resultsScreen],
  ['me', (context) => accountScreen(context, askToSignOut)],
]);

const LINK_WORDS = { online: '', slow: 'No answer yet…', offline: 'Offline. Reconnecting…' };

const PARTS = ['screen', 'link', 'player', 'account', 'switch', 'notice', 'seeking', 'operator'];
const [main, link, identity, account, switcher, notice, seeking, board] = PARTS.map(
  (id) => /** @type {HTMLElement} */ (document.getElementById(id)),
);
const gamesLoaded = loadGames(showLink);
const showNotice = noticeBoard(board);
let showing = new AbortController();
/** Lasts while the tab stays with a player. @type {{myGames: MyGames, seeker: Seeker, end: AbortController} | null} */
let visit = null;
let hasPlayer = false;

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
  fill(seeking);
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
 * @param {(door: Door) => Element} screen
 * @param {() => void} done
 */
function showDoor(screen, done = route) {
  endVisit();
  identity.hidden = true;
  show((signal) => screen({ signal, showLink, done }));
}

/** @param {() => void} [done] */
function askName(done) {
  const player = done ? undefined : currentPlayer();
  const exit = !!player && button(`Sign ${player.name} out`, askToSignOut, { class: 'quiet' });
  showDoor((door) => nameScreen(door, exit), done);
}

/** Whoever comes next is not led to where the last player was. */
function startOver() {
  history.replaceState(null, '', '#/');
  route();
}

function askToSignOut() {
  const player = currentPlayer();
  if (!player) return;
  const question = `This browser will forget ${player.name}, in every tab. Without a recovery key or another device, that player is gone for good, with their games and ratings. Go on?`;
  if (!player.login_until && !confirm(question)) return;
  signOut(player);
  startOver();
}

/**
 * @param {Player} player
 * @param {Refusal} refusal
 */
function turnAway(player, refusal) {
  // Since the screen began, the player may have been renamed.
  const named = currentPlayer() ?? player;
  const switchPlayer = () => askName();
  if (refusal.code === 'banned')
    return showDoor((door) => bannedScreen(door, named, refusal, switchPlayer));
  if (refusal.code === 'login_required' || (refusal.code === 'bad_token' && player.login_until))
    return showDoor((door) => loginNeededScreen(door, named, switchPlayer));
  if (refusal.code === 'bad_token')
    return showDoor((door) => unknownScreen(door, named, { switchPlayer, forget: askToSignOut }));
  endVisit();
  show(() => deadEnd('You cannot come in', refusal));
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
  /** @type {import('./net/connection.js').Caller} */
  const caller = {
    hello: { token },
    signal: end.signal,
    showLink() {},
    refused: (why) => turnAway(player, why),
  };
  /** @type {MyGames} */
  const myGames = new MyGames(caller, {
    named(name) {
      amend({ name, token, player: myGames.player });
      fill(account, html('bdi', {}, name));
    },
    noticed: showNotice,
    turnCame: (table) => alertToTurn(table, table.table === tableHere()),
  });
  fill(account, html('bdi', {}, player.name));
  identity.hidden = false;
  return { myGames, seeker: new Seeker(caller), end };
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
  const jwt = takeJwt();
  if (jwt) {
    hasPlayer = false;
    return showDoor((door) => loginScreen(door, jwt));
  }
  if (jwt === '') endLogins();
  const [, name, argument = ''] = location.hash.split('/');
  const player = currentPlayer();
  hasPlayer = player !== undefined;
  if (name === 'guest') return askName(() => location.replace(`#/table/${argument}`));
  if (name === 'link')
    return showDoor(
      (door) => linkScreen(door, argument || takeSecret()),
      () => location.replace('#/'),
    );
  if (!player && name !== 'screen') return askName();
  if (games.size === 0) return show(awaitGames);
  if (!player || name === 'screen') return showDoor((door) => bigScreen(door, argument, askName));

  const { myGames, seeker } = (visit ??= beginVisit(player));
  const screen = SCREENS.get(name) ?? lobbyScreen;
  show((signal) => {
    const refused = (/** @type {Refusal} */ why) => turnAway(player, why);
    const caller = { hello: { token: player.token }, signal, showLink, refused };
    /** @type {Context['connect']} */
    const connect = (listener) => new Connection(caller, notingPublicSite(listener));
    myGames.follow(() => showWhatWaits(myGames), signal);
    if (screen !== lobbyScreen) seeker.follow(() => refill(seeking, seekingNotice(seeker)), signal);
    return screen({ signal, connect, myGames, seeker }, argument);
  });
}

switcher.addEventListener('click', () => askName());
watchPlayers(() => hasPlayer && !currentPlayer() && startOver());
addEventListener('hashchange', route);
addEventListener('keydown', pressShortcut);
route();
