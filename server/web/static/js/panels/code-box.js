// The box that takes any of our codes, or a pasted link.

import { html } from '../dom.js';
import { asCode, codeIn, tableIn } from '../net/codes.js';
import { complain, field, form } from '../widgets.js';

const ROUTES = ['table', 'watch', 'screen', 'replay', 'tournament'];
const NO_CODE =
  'that is none of our codes or links: a table’s or a tournament’s code is like K7QM-2XWD';

/** A recovery key stays out of the address, and so out of the browser's history. */
let secret = '';

/** The link code or recovery key that was last entered, once. */
export function takeSecret() {
  const taken = secret;
  secret = '';
  return taken;
}

/** @param {'screen'} [only] The route for any table, whatever its link has. */
export function codeBox(only) {
  const input = html('input', {
    required: true,
    placeholder: 'Have a code or a link?',
    autocomplete: 'off',
    autocapitalize: 'characters',
    spellcheck: 'false',
  });

  function go() {
    const text = input.value;
    const isSecret = codeIn(text) || /^[\dA-Z]{12}$/i.test(asCode(text));
    const { route = '', id } = tableIn(text) ?? {};
    if (isSecret && !only) {
      secret = asCode(text);
      location.assign('#/link');
    } else if (id) {
      location.assign(`#/${only ?? (ROUTES.includes(route) ? route : 'table')}/${id}`);
    } else {
      complain(input, NO_CODE);
    }
  }

  const submit = html('button', {}, only ? 'Show' : 'Join');
  return form({ class: 'row code-box' }, go, field('Have a code?', input), submit);
}
