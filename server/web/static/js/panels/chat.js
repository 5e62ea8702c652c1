// Talk at the table.

import { html } from '../dom.js';
import { button, form, panel, problemLine } from '../widgets.js';
import { createFeed } from './feed.js';

/** @import { Message } from '../types.js' */

/** @param {(text: string) => Promise<Message>} say Gives the server's echo. */
export function chatPanel(say) {
  const feed = createFeed('Chat');
  const problem = problemLine();
  const input = html('input', {
    'aria-label': 'Message',
    placeholder: 'Say something',
    autocomplete: 'off',
  });
  const entry = form({ class: 'row' }, send, input, html('button', {}, 'Send'));
  const mute = button('Mute', toggleMute, { class: 'quiet corner' });
  let muted = false;

  function toggleMute() {
    muted = !muted;
    feed.element.hidden = entry.hidden = muted;
    mute.textContent = muted ? 'Unmute' : 'Mute';
  }

  function send() {
    const text = input.value.trim();
    if (!text) return;
    input.value = '';
    problem.clear();
    say(text).then(hear, (refusal) => {
      input.value ||= text;
      problem.show(refusal);
    });
  }

  /** @param {Message} chat */
  function hear({ seat, name, text }) {
    if (muted) return;
    const where = seat === null ? 'watching' : `seat ${seat + 1}`;
    const speaker = html('b', {}, html('bdi', {}, name));
    feed.add(html('p', {}, speaker, html('small', {}, ` (${where}) `), html('bdi', {}, text)));
  }

  return { element: panel('Chat', 'chat', mute, feed.element, entry, problem.element), hear };
}
