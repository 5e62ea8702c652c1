// What a player can do about their name and their devices.

import { fill, html, refill } from '../dom.js';
import { codeIn, makeRecoveryKey } from '../net/codes.js';
import { currentPlayer } from '../net/players.js';
import { alertSwitches } from '../panels/alerts.js';
import { loginLink } from '../panels/login.js';
import { publicSite } from '../panels/operator.js';
import {
  button,
  complain,
  copyButton,
  field,
  form,
  panel,
  problemLine,
  recordsPage,
} from '../widgets.js';

/** @import { Connection } from '../net/connection.js' */
/** @import { Context, Message } from '../types.js' */

const ABOUT_KEYS =
  'A browser can forget you, as Safari does after a week away, and the server may forget a guest who has no key. A saved key brings you back on any device, unless the operator has your player deleted.';
const ABOUT_LOGINS =
  'Your name comes from the site that signed you in. Sign in there on any device, and your games and ratings follow.';
const REPLACING = 'Any recovery key that you have saved will stop working. Make a new one?';
const UNCONFIRMED =
  'The server has not confirmed this key yet. Keep your old one too until it has.';
const CONFIRMED = 'Save it now, and keep it secret: it cannot be shown again.';
const SLOW_MS = 1500;

/**
 * @param {string} label
 * @param {string} value
 */
function copyable(label, value) {
  const input = html('input', { class: 'code', readonly: true, value });
  return html('div', { class: 'row wrap copyable' }, field(label, input), copyButton(input));
}

/**
 * A panel whose button makes one request, and shows what comes of it.
 * @param {Connection} connection
 * @param {{title: string, about: string, label: string, type: string, question?: string}} words
 * @param {(answer: Message) => Element[]} describe
 */
function requestPanel(connection, { title, about, label, type, question }, describe) {
  const problem = problemLine();
  const outcome = html('div', { class: 'stack', role: 'status' });
  const clear = () => fill(outcome);
  let asking = false;
  const ask = button(label, async () => {
    if (asking || (question && !confirm(question))) return;
    asking = true;
    problem.clear();
    clear();
    await connection
      .insist({ type })
      .then((answer) => fill(outcome, ...describe(answer)), problem.show);
    asking = false;
  });
  const parts = [html('p', {}, about), html('div', {}, ask), outcome, problem.element];
  return { element: panel(title, 'listing', ...parts), clear };
}

/** @param {Message} answer */
function linkCode({ code, good_for_ms: life }) {
  const minutes = Math.round(life / 60_000);
  const advice = `On the other device, open the link, or choose “Use a code” where it asks for a name. It works once, within ${minutes} minutes, and whoever uses it plays as you.`;
  const shown = html(
    'div',
    { class: 'slot' },
    copyable('Link code', code),
    copyable('Link to open', `${publicSite()}/#/link/${code}`),
    html('p', {}, advice),
  );
  setTimeout(() => fill(shown, html('p', {}, 'That code has run out. Get another.')), life);
  return [shown];
}

/**
 * @param {string} key
 * @param {string} advice
 */
function recoveryKey(key, advice) {
  const text = `Your recovery key for Dicehall at ${publicSite()}\n\n${key}\n\nEnter it under "Use a code". Keep it secret.\n`;
  const href = `data:text/plain;charset=utf-8,${encodeURIComponent(text)}`;
  const file = html('a', { class: 'button', href, download: 'dicehall-key.txt' }, 'Save as a file');
  return [copyable('Your recovery key', key), html('p', {}, advice), html('div', {}, file)];
}

/** @param {Connection} connection */
function keyPanel(connection) {
  const problem = problemLine();
  const outcome = html('div', { class: 'stack', role: 'status' });
  const make = button('Make a recovery key', makeKey);
  const offer = html('div', {}, make);

  /** The page makes the key, so that a lost answer cannot void the old one and withhold the new. */
  function makeKey() {
    if (make.disabled || !confirm(REPLACING)) return;
    make.disabled = true;
    problem.clear();
    const key = makeRecoveryKey();
    const slow = setTimeout(() => show(key, UNCONFIRMED), SLOW_MS);
    connection
      .insist({ type: 'recovery_key', key })
      .finally(() => clearTimeout(slow))
      .then(
        () => show(key, CONFIRMED),
        (refusal) => {
          clear();
          problem.show(refusal);
        },
      );
  }

  /** No button stays that would void it. @type {(key: string, advice: string) => void} */
  function show(key, advice) {
    offer.hidden = true;
    refill(outcome, ...recoveryKey(key, advice));
  }

  function clear() {
    offer.hidden = make.disabled = false;
    fill(outcome);
  }

  const parts = [html('p', {}, ABOUT_KEYS), offer, outcome, problem.element];
  return { element: panel('Recovery key', 'listing', ...parts), clear };
}

/** @param {Connection} connection */
function renamePanel(connection) {
  const problem = problemLine();
  const done = html('p', { role: 'status' });
  const input = html('input', { required: true, value: currentPlayer()?.name });

  /** @param {Message} renamed */
  function show({ name }) {
    input.value = name;
    fill(done, 'You are now ', html('bdi', {}, name), '.');
  }

  function rename() {
    problem.clear();
    fill(done);
    if (codeIn(input.value))
      return complain(
        input,
        'That looks like a key or a code, which must stay secret. Names are public',
      );
    connection
      .insist({ type: 'rename', name: input.value.trim() })
      .then(show, (refusal) =>
        refusal.field ? complain(input, `That name ${refusal.problem}`) : problem.show(refusal),
      );
  }

  const name = field(
    'Your name',
    input,
    'Games and tournaments under way keep the name that they have.',
  );
  const submit = html('div', { class: 'row wrap' }, html('button', {}, 'Rename'), done);
  const entry = form({ class: 'stack' }, rename, name, submit);
  return { element: panel('Name', 'listing', entry, problem.element), show };
}

/**
 * @param {Context} context
 * @param {() => void} signOut
 */
export function accountScreen({ connect }, signOut) {
  const isGuest = !currentPlayer()?.login_until;
  const connection = connect({
    message: (message) => message.type === 'renamed' && naming.show(message),
  });
  const naming = renamePanel(connection);
  const link = requestPanel(
    connection,
    {
      title: 'Play on another device',
      about: 'Take your games and ratings to a phone or another browser. This one keeps them too.',
      label: 'Get a link code',
      type: 'link',
    },
    linkCode,
  );
  const key = keyPanel(connection);
  const others = requestPanel(
    connection,
    {
      title: 'Other devices',
      about: 'If you have lost a device or given a code away, leave only this browser signed in.',
      label: 'Sign the others out',
      type: 'sign_out_others',
      question: `${isGuest ? 'Your recovery key and link code will stop working too. ' : ''}Sign the others out?`,
    },
    () => {
      link.clear();
      key.clear();
      return [
        html(
          'p',
          {},
          `The others are signed out.${isGuest ? ' Now make a new recovery key.' : ''}`,
        ),
      ];
    },
  );
  return recordsPage(
    'You and your devices',
    ...(isGuest
      ? [loginLink(), link.element, key.element, naming.element]
      : [panel('Your login', 'listing', html('p', {}, ABOUT_LOGINS))]),
    panel('Alerts', 'listing', alertSwitches()),
    panel(
      'This browser',
      'listing',
      html(
        'p',
        {},
        'If others use it too, sign out when you are done.',
        isGuest && ' To come back, you need a recovery key or another device.',
      ),
      html('div', {}, button('Sign out', signOut)),
    ),
    others.element,
  );
}
