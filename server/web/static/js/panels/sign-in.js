// The ways in: as a new player by name, by a key or a code, or as a player whom the browser knows.

import { lookOf, tagsFor } from '../appearance.js';
import { fill, html, setText } from '../dom.js';
import { asCode, codeIn } from '../net/codes.js';
import { Connection } from '../net/connection.js';
import { choose, isSame, knownPlayers, watchPlayers } from '../net/players.js';
import { button, complain, field, form, problemLine } from '../widgets.js';

/** @import { Refusal } from '../dicehall.js' */
/** @import { Caller } from '../net/connection.js' */
/** @import { Player } from '../net/players.js' */
/** @typedef {(hello: Caller['hello'], refused: Caller['refused']) => void} Greet */

/**
 * What a screen is given while the tab has no player whom the server lets in.
 * @typedef {object} Door
 * @property {AbortSignal} signal
 * @property {Caller['showLink']} showLink
 * @property {() => void} done The tab has a player now.
 */

const NEW_PLAYER = 'A name makes a new player, even one that you use elsewhere.';
const NAMESAKE =
  'This browser has a player of that name, and this would make a second. To keep your games, choose “Continue as”.';

/**
 * @param {Greet} greet
 * @param {string} label
 * @param {(code: string) => void} useCode
 */
function nameForm(greet, label, useCode) {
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
    const code = codeIn(name.value);
    if (!code)
      return greet({ name: name.value.trim(), password: password.value || undefined }, refused);
    // Names are public, and whoever reads this one could play as its owner.
    name.value = '';
    useCode(code);
  }

  const submit = html('button', { class: 'primary' }, label);
  const parts = [field('Your name', name, hint), passwordField, problem.element, submit];
  return form({ class: 'panel sheet' }, signUp, ...parts);
}

/** @param {Greet} greet */
function codeForm(greet) {
  const input = html('input', {
    class: 'code',
    required: true,
    autocomplete: 'off',
    autocapitalize: 'characters',
    spellcheck: 'false',
  });
  const hint = 'For a link code, choose your name at the top of the page on your other device.';
  const signIn = () =>
    greet({ code: asCode(input.value) }, ({ field, problem, message }) =>
      complain(input, field ? `That code ${problem}` : message),
    );
  const submit = html('button', { class: 'primary' }, 'Sign in');
  const parts = [field('Link code or recovery key', input, hint), submit];
  return { element: form({ class: 'stack' }, signIn, ...parts), input, signIn };
}

/** @param {Door} door */
export function createSignIn({ signal, showLink, done }) {
  let attempt = new AbortController();
  let pending = '';
  signal.addEventListener('abort', () => attempt.abort());

  /** @param {Player} player */
  function proceedAs(player) {
    choose(player);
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

  const code = codeForm(greet);

  /** @param {string} text */
  function useCode(text) {
    code.input.value = text;
    code.element.closest('details')?.setAttribute('open', '');
    code.signIn();
  }

  return {
    proceedAs,
    greet,
    code,

    /** @param {string} label */
    nameForm: (label) => nameForm(greet, label, useCode),

    /** A button for each of the browser's players. @param {Player} [except] */
    knownButtons(except) {
      const element = html('div', { class: 'row wrap' });
      const draw = () => {
        const players = knownPlayers();
        const tags = tagsFor(players.map(({ name, player = '' }) => ({ name, player })));
        const buttons = players
          .filter((one) => !except || !isSame(one, except))
          .map((one) =>
            button(`Continue as ${one.name}${tags.get(one.player ?? '')}`, () => proceedAs(one)),
          );
        element.hidden = buttons.length === 0;
        fill(element, ...buttons);
      };
      draw();
      watchPlayers(draw, signal);
      return element;
    },
  };
}
