// Reports another person at a table or in a tournament to the operator.

import { fill, html } from '../dom.js';
import { namesIn } from '../tournament/words.js';
import { button, field, form, modal, problemLine } from '../widgets.js';

/** @import { Message, Place } from '../types.js' */

/** As many as the server keeps, and attaches to a report. */
const RECENT_LINES = 20;
const WHAT_IS_SENT = `The operator gets your name and theirs, your reason, and the last ${RECENT_LINES} lines of this chat. Nobody else is told.`;

/** @param {Place} place */
export function createReport({ ask, viewer, present }) {
  /** @type {Message[]} */
  let lines = [];
  /** Whether the form has been sent as it stands, so that a second tap sends nothing. */
  let isSent = false;
  const who = html('select', { required: true, onchange: quote });
  const lastLine = html('span');
  const reason = html('input', { maxlength: 280, autocomplete: 'off' });
  const submit = html('button', { class: 'primary' }, 'Send the report');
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
    sent,
    problem.element,
  );
  const title = html('h2', { tabindex: -1, autofocus: true }, 'Report a player');
  const dialog = modal('Report a player', title, nobody, entry);
  dialog.classList.add('report');

  /** Their names by player, the latest speaker first. */
  function others() {
    const speakers = [...lines].reverse().map(({ player, name }) => ({ player, name }));
    const rest = present().flatMap((one) => (one && !one.strategy ? [one] : []));
    const all = [...speakers, ...rest].filter(({ player }) => player !== viewer());
    return namesIn({ standings: [...new Map(all.map((one) => [one.player, one])).values()] });
  }

  function open() {
    const options = [...others()].map(([value, name]) => html('option', { value }, name));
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
    const said = lines.filter(({ player }) => player === who.value).at(-1);
    fill(lastLine, !!said && 'Last said: ', !!said && html('q', {}, html('bdi', {}, said.text)));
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

  return {
    opener: button('Report', open, { class: 'quiet' }),
    dialog,
    /** @param {Message} chat */
    hear(chat) {
      lines = [...lines, chat].slice(-RECENT_LINES);
    },
  };
}
