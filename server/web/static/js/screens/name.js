// The one question that a newcomer is asked.

import { die } from '../dice.js';
import { html } from '../dom.js';
import { Connection } from '../net/connection.js';
import { choose, knownPlayers } from '../net/players.js';
import { button, field, form, problemLine } from '../widgets.js';

/** @import { Player } from '../net/players.js' */

/**
 * @param {object} context
 * @param {AbortSignal} context.signal
 * @param {(online: boolean) => void} context.showLink
 * @param {() => void} context.done
 * @param {boolean} context.invited
 * @param {string} [context.reason]
 */
export function nameScreen({ signal, showLink, done, invited, reason }) {
  const problem = problemLine();
  const input = html('input', { required: true, autofocus: true, autocomplete: 'nickname' });
  const password = html('input', { type: 'password', autocomplete: 'current-password' });
  const passwordField = field('The server’s password', password);
  passwordField.hidden = true;
  let attempt = new AbortController();
  signal.addEventListener('abort', () => attempt.abort());
  if (reason) problem.show({ message: reason });

  /** @param {Player} player */
  function proceedAs({ name, token }) {
    choose({ name, token });
    done();
  }

  /** @param {import('../net/connection.js').Refusal} refusal */
  function refused(refusal) {
    problem.show(refusal);
    if (refusal.code !== 'bad_password') return;
    passwordField.hidden = false;
    password.focus();
    password.select();
  }

  function signUp() {
    attempt.abort();
    attempt = new AbortController();
    const caller = {
      hello: { name: input.value.trim(), password: password.value || undefined },
      signal: attempt.signal,
      showLink,
      refused,
    };
    new Connection(caller, { online: ({ name, token }) => proceedAs({ name, token }) });
  }

  const known = knownPlayers().map((player) =>
    button(`Continue as ${player.name}`, () => proceedAs(player)),
  );
  return html(
    'div',
    { class: 'welcome' },
    html('div', { class: 'dice flourish' }, die(5), die(1), die(6)),
    html('h1', {}, invited ? 'You are invited to a table' : 'Pull up a chair'),
    html(
      'p',
      { class: 'lead' },
      'Dice games with friends, where your browser checks the proof of every roll.',
    ),
    form(
      { class: 'panel sheet' },
      signUp,
      field('Your name', input),
      passwordField,
      problem.element,
      html('button', { class: 'primary' }, invited ? 'Take a seat' : 'Enter the hall'),
    ),
    known.length > 0 && html('div', { class: 'row wrap' }, ...known),
  );
}
