// Asks who is there: a new player gives a name, and one from another device a code.

import { admission } from '../catalog.js';
import { die } from '../dice.js';
import { fill, html } from '../dom.js';
import { codeBox } from '../panels/code-box.js';
import { loginLink } from '../panels/login.js';
import { createSignIn } from '../panels/sign-in.js';

/** @import { Door } from '../panels/sign-in.js' */

const NO_GUESTS =
  'This server takes no guests. Come in from its site, once you are signed in there.';
const AT_A_TABLE = ['You are invited to a table', 'Take a seat'];
/** A title and a button's label, by where the newcomer is going. */
const GREETINGS = new Map([
  ['table', AT_A_TABLE],
  ['guest', AT_A_TABLE],
  ['tournament', ['You are invited to a tournament', 'See the tournament']],
]);

/**
 * @param {Door} door
 * @param {string} code It is spent only once the player agrees.
 */
export function linkScreen(door, code) {
  const { element, input } = createSignIn(door).code;
  input.value = code;
  return html(
    'div',
    { class: 'panel sheet' },
    html('h1', {}, 'Play on this device'),
    html('p', {}, 'Sign in as the player who made this link, with their games and ratings.'),
    element,
    html('a', { class: 'button', href: '#/' }, 'Cancel'),
  );
}

/**
 * @param {Door} door
 * @param {Element | false} exit Signs out the player that the tab has.
 */
export function nameScreen(door, exit) {
  const [, goal, id] = location.hash.split('/');
  const signIn = createSignIn(door);
  const [title, label] = GREETINGS.get(goal) ?? ['Pull up a chair', 'Enter the hall'];
  const lead = 'Dice games with friends, where your browser checks the proof of every roll.';
  const asGuest = html(
    'div',
    { class: 'slot' },
    signIn.nameForm(label),
    html(
      'details',
      { class: 'panel sheet' },
      html('summary', {}, 'Played before? Use a code'),
      signIn.code.element,
    ),
    goal === 'table' || goal === 'watch'
      ? html('a', { href: `#/screen/${id}` }, 'Only watch, on a big screen')
      : !goal &&
          html(
            'details',
            { class: 'panel sheet' },
            html('summary', {}, 'Show a table on this screen'),
            codeBox('screen'),
          ),
  );
  admission.then(({ guests, login_url: url }) => {
    if (guests === 'none') fill(asGuest, !url && html('p', { class: 'panel sheet' }, NO_GUESTS));
  });
  return html(
    'div',
    { class: 'welcome' },
    html('div', { class: 'dice flourish' }, die(5), die(1), die(6)),
    html('h1', {}, title),
    html('p', { class: 'lead' }, lead),
    signIn.knownButtons(),
    exit,
    loginLink(),
    asGuest,
  );
}
