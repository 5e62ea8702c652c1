// Asks who is there: a new player gives a name, and one from another device a code.

import { lookOf } from '../appearance.js';
import { die } from '../dice.js';
import { html, setText } from '../dom.js';
import { Connection } from '../net/connection.js';
import { choose, knownPlayers } from '../net/players.js';
import { button, complain, field, form, problemLine } from '../widgets.js';

/** @import { Caller, Refusal } from '../net/connection.js' */
/** @import { Player } from '../net/players.js' */
/** @typedef {(hello: Caller['hello'], refused: Caller['refused']) => void} Greet */

const AT_A_TABLE = ['You are invited to a table', 'Take a seat'];
/** A title and a button's label, by where the newcomer is going. */
const GREETINGS = new Map([
  ['table', AT_A_TABLE],
  ['guest', AT_A_TABLE],
  ['tournament', ['You are invited to a tournament', 'See the tournament']],
]);

const NEW_PLAYER = 'A name makes a new player, even one that you use elsewhere.';
const NAMESAKE =
  'This browser has a player of that name, and this would make a second. To keep your games, choose “Continue as”.';

/**
 * @param {Greet} greet
 * @param {string} label
 */
function nameForm(greet, label) {
  const problem = problemLine();
  const hint = html('span', {}, NEW_PLAYER);
  const name = html('input', { required: true, autofocus: true, autocomplete: 'nickname' });
  const password = html('input', { type: 'password', autocomplete: 'current-password' });
  const passwordField = field('The server’s password', password);
  passwordField.hidden = true;

  name.addEventListener('input', () => {
    const isKnown = knownPlayers().some((known) => lookOf(known.name) === lookOf(name.value));
    setText(hint, isKnown ? NAMESAKE : NEW_PLAYER);
  });

  /** @param {Refusal} refusal */
  function refused(refusal) {
    if (refusal.field === 'name') return complain(name, `That name ${refusal.problem}`);
    if (refusal.code !== 'bad_password') {
      problem.show(refusal);
      return problem.element.scrollIntoView({ block: 'nearest' });
    }
    passwordField.hidden = false;
    complain(password, refusal.message);
    password.select();
  }

  function signUp() {
    problem.clear();
    greet({ name: name.value.trim(), password: password.value || undefined }, refused);
  }

  const submit = html('button', { class: 'primary' }, label);
  const parts = [field('Your name', name, hint), passwordField, problem.element, submit];
  return form({ class: 'panel sheet' }, signUp, ...parts);
}

/**
 * @param {Greet} greet
 * @param {string} [value]
 */
function codeForm(greet, value) {
  const code = html('input', {
    class: 'code',
    value,
    required: true,
    autocomplete: 'off',
    autocapitalize: 'characters',
    spellcheck: 'false',
  });
  const hint = 'For a link code, choose your name at the top of the page on your other device.';
  // A whole link will do too.
  const signIn = () =>
    greet({ code: code.value.replace(/.*\/|\s/g, '') }, ({ field, problem, message }) =>
      complain(code, field ? `That code ${problem}` : message),
    );
  const submit = html('button', { class: 'primary' }, 'Sign in');
  return form({ class: 'stack' }, signIn, field('Link code or recovery key', code, hint), submit);
}

/**
 * @param {object} context
 * @param {AbortSignal} context.signal
 * @param {Caller['showLink']} context.showLink
 * @param {() => void} context.done
 * @param {string} [context.goal] The screen that the address names.
 * @param {string} [context.reason] Why a known player is asked again.
 * @param {string} [context.code] From a link. It is spent only once the player agrees.
 */
export function nameScreen({ signal, showLink, done, goal = '', reason, code }) {
  let attempt = new AbortController();
  let pending = '';
  signal.addEventListener('abort', () => attempt.abort());

  /** @param {Player} player */
  function proceedAs({ name, token, player }) {
    choose({ name, token, player });
    done();
  }

  /** @type {Greet} */
  function greet(hello, refused) {
    // A second tap would make a second player, or find the code spent by the first.
    if (pending === JSON.stringify(hello)) return;
    pending = JSON.stringify(hello);
    attempt.abort();
    attempt = new AbortController();
    /** @param {Refusal} refusal */
    const failed = (refusal) => {
      pending = '';
      refused(refusal);
    };
    new Connection(
      { hello, signal: attempt.signal, showLink, refused: failed },
      { online: (welcome) => proceedAs(/** @type {any} */ (welcome)) },
    );
  }

  if (code)
    return html(
      'div',
      { class: 'panel sheet' },
      html('h1', {}, 'Play on this device'),
      html('p', {}, 'Sign in as the player who made this link, with their games and ratings.'),
      codeForm(greet, code),
      html('a', { class: 'button', href: '#/' }, 'Cancel'),
    );

  const known = knownPlayers().map((player) =>
    button(`Continue as ${player.name}`, () => proceedAs(player)),
  );
  const [title, label] = GREETINGS.get(goal) ?? ['Pull up a chair', 'Enter the hall'];
  const lead = 'Dice games with friends, where your browser checks the proof of every roll.';
  return html(
    'div',
    { class: 'welcome' },
    html('div', { class: 'dice flourish' }, die(5), die(1), die(6)),
    html('h1', {}, title),
    reason
      ? html('p', { class: 'seeking', role: 'alert' }, reason)
      : html('p', { class: 'lead' }, lead),
    known.length > 0 && html('div', { class: 'row wrap' }, ...known),
    nameForm(greet, label),
    html(
      'details',
      { class: 'panel sheet', open: !!reason },
      html('summary', {}, 'Played before? Use a code'),
      codeForm(greet),
    ),
  );
}
