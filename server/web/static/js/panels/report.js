// Reports another person at a table or in a tournament to the operator, or mutes them.

import { fill, html, setText } from '../dom.js';
import { button, field, form, modal, problemLine } from '../widgets.js';

/** @import { Message, Place, Speaker } from '../types.js' */

const WHAT_IS_SENT =
  'The operator gets your name and theirs, your reason, the last 20 lines of this chat, and their own last 20. Nobody else is told.';

/**
 * @param {Place} place
 * @param {object} chat
 * @param {() => Message[]} chat.lines
 * @param {() => Map<string, Speaker>} chat.speakers
 * @param {(player: string) => boolean} chat.isMuted
 * @param {(player: string) => void} chat.toggle Mutes or unmutes.
 */
export function createReport({ ask, viewer }, { lines, speakers, isMuted, toggle }) {
  /** Whether the form has been sent as it stands, so that a second tap sends nothing. */
  let isSent = false;
  const who = html('select', { required: true, onchange: quote });
  const lastLine = html('span');
  const reason = html('input', { maxlength: 280, autocomplete: 'off' });
  const submit = html('button', { class: 'primary' }, 'Send the report');
  const mute = button('', () => {
    toggle(who.value);
    quote();
  });
  const sent = html('p', { class: 'seeking', role: 'status' });
  const problem = problemLine();
  const nobody = html('p', {}, 'There is nobody else here to report.');
  const entry = form(
    { class: 'stack', oninput: clear },
    send,
    field('Who', who, lastLine),
    field('Reason (optional)', reason),
    html('small', {}, WHAT_IS_SENT),
    submit,
    mute,
    sent,
    problem.element,
  );
  const title = html('h2', { tabindex: -1, autofocus: true }, 'Report a player');
  const dialog = modal('Report a player', title, nobody, entry);
  dialog.classList.add('report');

  /** The latest speaker first. */
  function others() {
    const talkers = lines().map(({ player }) => player);
    const lastSpoke = (/** @type {Speaker} */ { player }) => talkers.lastIndexOf(player);
    return [...speakers().values()]
      .filter(({ player }) => player !== viewer())
      .sort((one, other) => lastSpoke(other) - lastSpoke(one));
  }

  function open() {
    const options = others().map(({ player, name, tag }) =>
      html('option', { value: player }, name + tag),
    );
    nobody.hidden = options.length > 0;
    entry.hidden = !nobody.hidden;
    // Nobody is chosen at first, or a second tap on the opener could land on "Send" and report them.
    fill(who, html('option', { value: '' }, 'Choose…'), ...options);
    if (sent.hasChildNodes()) reason.value = '';
    clear();
    quote();
    dialog.showModal();
  }

  /** Two people may have one name, but hardly the same last words. */
  function quote() {
    const said = lines()
      .filter(({ player }) => player === who.value)
      .at(-1);
    fill(lastLine, !!said && 'Last said: ', !!said && html('q', {}, html('bdi', {}, said.text)));
    mute.disabled = !who.value;
    setText(mute, isMuted(who.value) ? 'Show their chat again' : 'Hide their chat from me');
  }

  function clear() {
    isSent = false;
    fill(sent);
    problem.clear();
  }

  function send() {
    if (isSent) return;
    const name = html('bdi', {}, who.selectedOptions[0].text);
    clear();
    isSent = true;
    ask({ type: 'report', player: who.value, reason: reason.value.trim() || undefined }).then(
      () => fill(sent, 'Your report of ', name, ' has gone to the operator.'),
      (refusal) => {
        isSent = false;
        problem.show(refusal);
      },
    );
  }

  return { opener: button('Report', open, { class: 'quiet' }), dialog };
}
