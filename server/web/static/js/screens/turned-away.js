// Stands in for every screen while the server refuses the tab's player, and asks until it relents.

import { untilText } from '../dicehall.js';
import { html, refill, setText } from '../dom.js';
import { Connection, onceServerGoes } from '../net/connection.js';
import { tokensOf, watchPlayers } from '../net/players.js';
import { createSignIn } from '../panels/sign-in.js';
import { button } from '../widgets.js';

/** @import { Refusal } from '../dicehall.js' */
/** @import { Player } from '../net/players.js' */
/** @import { Door } from '../panels/sign-in.js' */

/** The operator may lift a ban early, and the device's clock may be behind. */
const LONGEST_WAIT_MS = 30_000;
/** For a device whose clock is ahead. */
const OVERDUE_WAIT_MS = 5000;

/** @param {Refusal} ban */
function describe({ reason, until }) {
  return [
    html('p', { class: 'problem' }, `You are banned from this server ${untilText(until)}.`),
    !!reason && html('p', {}, 'The reason given: ', html('q', {}, html('bdi', {}, reason))),
    html('p', {}, 'This page lets you in again once the ban is over.'),
  ];
}

/**
 * @param {Door} door
 * @param {Player} player
 * @param {Refusal} ban
 * @param {() => void} switchPlayer
 */
export function bannedScreen(door, player, ban, switchPlayer) {
  const { signal, showLink, done } = door;
  const terms = html('div', { class: 'stack', role: 'alert' });
  let timer = 0;
  signal.addEventListener('abort', () => clearTimeout(timer));

  /** @param {Refusal} refusal */
  function refused(refusal) {
    if (refusal.code !== 'banned') return done();
    refill(terms, ...describe(refusal));
    const left = (refusal.until ?? Infinity) - Date.now();
    timer = setTimeout(knock, left > 0 ? Math.min(left + 500, LONGEST_WAIT_MS) : OVERDUE_WAIT_MS);
  }

  function knock() {
    new Connection({ hello: { token: player.token }, signal, showLink, refused }, { online: done });
  }

  refused(ban);
  return html(
    'div',
    { class: 'panel sheet' },
    html('h1', {}, html('bdi', {}, player.name), ' cannot come in'),
    terms,
    createSignIn(door).knownButtons(player),
    html('div', {}, button('I am someone else', switchPlayer, { class: 'quiet' })),
  );
}

/**
 * @param {Door} door
 * @param {Player} player
 * @param {{switchPlayer: () => void, forget: () => void}} ways
 */
export function unknownScreen(door, player, { switchPlayer, forget }) {
  const signIn = createSignIn(door);
  const status = html('p', { role: 'status' });
  const name = () => html('bdi', {}, player.name);
  /** Those refused since the server last may have changed its store. */
  let refusedTokens = [player.token];
  let attempt = new AbortController();
  door.signal.addEventListener('abort', () => attempt.abort());

  /** Only a restart can bring another store, so no token is tried by the clock. */
  function knock() {
    attempt.abort();
    attempt = new AbortController();
    const token = tokensOf(player).find((one) => !refusedTokens.includes(one));
    if (!token) {
      if (status.textContent) setText(status, 'The server still does not know this player.');
      return onceServerGoes(knockAnew, attempt.signal);
    }
    const online = () => signIn.proceedAs({ ...player, token });
    /** @param {Refusal} refusal */
    const refused = ({ code }) => {
      refusedTokens.push(token);
      if (code === 'bad_token') knock();
      else online();
    };
    const { signal } = attempt;
    new Connection({ hello: { token }, signal, showLink: door.showLink, refused }, { online });
  }

  function knockAnew() {
    refusedTokens = [];
    setText(status, 'Asking the server…');
    knock();
  }

  knock();
  watchPlayers(knock, door.signal);
  return html(
    'div',
    { class: 'panel sheet' },
    html('h1', {}, 'This server does not know ', name()),
    html(
      'p',
      { role: 'alert' },
      'If the player was deleted, no code or key brings them back, and you can play as someone new.',
    ),
    button('Play as someone new', switchPlayer, { class: 'primary' }),
    signIn.knownButtons(player),
    html(
      'details',
      {},
      html('summary', {}, 'Was this device signed out from another?'),
      signIn.code.element,
    ),
    html(
      'p',
      {},
      'The server may also have mislaid its data. This browser keeps ',
      name(),
      ', and goes back in by itself if that returns.',
    ),
    html(
      'div',
      { class: 'row wrap spread' },
      button('Try again', knockAnew),
      button('Forget this player', forget, { class: 'quiet' }),
    ),
    status,
  );
}
