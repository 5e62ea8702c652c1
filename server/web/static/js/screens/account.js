// What a player can do about their name and their devices.

import { fill, html, setText } from '../dom.js';
import { currentPlayer } from '../net/players.js';
import { alertSwitches } from '../panels/alerts.js';
import { publicSite } from '../panels/operator.js';
import { button, complain, field, form, panel, problemLine, recordsPage } from '../widgets.js';

/** @import { Connection } from '../net/connection.js' */
/** @import { Context, Message } from '../types.js' */

/**
 * @param {string} label
 * @param {string} value
 */
function copyable(label, value) {
  const input = html('input', { class: 'code', readonly: true, value });
  const copy = button('Copy', async () => {
    input.select();
    // Plain HTTP has no `navigator.clipboard`.
    const copied = await (navigator.clipboard?.writeText(value) ?? Promise.reject()).then(
      () => true,
      () => document.execCommand('copy'),
    );
    if (copied) setText(copy, 'Copied');
  });
  return html('div', { class: 'row wrap copyable' }, field(label, input), copy);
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
  const ask = button(label, () => {
    if (question && !confirm(question)) return;
    problem.clear();
    clear();
    connection.insist({ type }).then((answer) => fill(outcome, ...describe(answer)), problem.show);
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

/** @param {Message} answer */
function recoveryKey({ key }) {
  const text = `Your recovery key for Dicehall at ${publicSite()}\n\n${key}\n\nEnter it under "Use a code". Keep it secret.\n`;
  const href = `data:text/plain;charset=utf-8,${encodeURIComponent(text)}`;
  const file = html('a', { class: 'button', href, download: 'dicehall-key.txt' }, 'Save as a file');
  return [
    copyable('Your recovery key', key),
    html('p', {}, 'Save it now, and keep it secret: it cannot be shown again.'),
    html('div', {}, file),
  ];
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
    connection
      .insist({ type: 'rename', name: input.value.trim() })
      .then(show, (refusal) =>
        refusal.field ? complain(input, `That name ${refusal.problem}`) : problem.show(refusal),
      );
  }

  const name = field('Your name', input, 'Games under way keep the name you sat down with.');
  const submit = html('div', { class: 'row wrap' }, html('button', {}, 'Rename'), done);
  const entry = form({ class: 'stack' }, rename, name, submit);
  return { element: panel('Name', 'listing', entry, problem.element), show };
}

/** @param {Context} context */
export function accountScreen({ connect }) {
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
  const key = requestPanel(
    connection,
    {
      title: 'Recovery key',
      about:
        'A browser can forget you: Safari does after a week away. A saved key brings you back, on any device. A new key replaces the last.',
      label: 'Make a recovery key',
      type: 'recovery_key',
    },
    recoveryKey,
  );
  const signOut = requestPanel(
    connection,
    {
      title: 'Other devices',
      about: 'If you have lost a device or given a code away, leave only this browser signed in.',
      label: 'Sign the others out',
      type: 'sign_out_others',
      question: 'Your recovery key and link code will stop working too. Sign the others out?',
    },
    () => {
      link.clear();
      key.clear();
      return [html('p', {}, 'The others are signed out. Now make a new recovery key.')];
    },
  );
  return recordsPage(
    'You and your devices',
    link.element,
    key.element,
    naming.element,
    panel('Alerts', 'listing', alertSwitches()),
    signOut.element,
  );
}
