// Talk at the table.

import { fill, html } from '../dom.js';
import { button, form, panel, problemLine } from '../widgets.js';
import { createFeed } from './feed.js';
import { createReport } from './report.js';

/** @import { Message, Place } from '../types.js' */

/**
 * Shows the newest line at the top of the screen, for as long as the chat itself is off it.
 * @param {Element} chat
 * @param {AbortSignal} signal
 */
function createBubble(chat, signal) {
  const line = button('', () => chat.scrollIntoView({ block: 'center' }));
  const dismiss = button('×', () => (element.hidden = true), { 'aria-label': 'Dismiss' });
  const element = html(
    'aside',
    { class: 'bubble', 'aria-label': 'New chat', hidden: true },
    line,
    dismiss,
  );
  const observer = new IntersectionObserver(
    (entries) =>
      (element.hidden = entries[entries.length - 1].intersectionRatio > 0.9 || element.hidden),
    { threshold: 0.95 },
  );
  observer.observe(chat);
  signal.addEventListener('abort', () => observer.disconnect());
  return {
    element,
    /** @param {Message} message */
    show({ name, text }) {
      const { top, bottom } = chat.getBoundingClientRect();
      fill(line, html('bdi', {}, `${name}:`), ' ', html('bdi', {}, text));
      element.hidden = top >= 0 && bottom <= innerHeight;
    },
  };
}

/**
 * @param {Place} place
 * @param {AbortSignal} signal
 * @param {boolean} hasSeats A tournament has none to tell its speakers by.
 */
export function chatPanel(place, signal, hasSeats = true) {
  const feed = createFeed('Chat');
  const problem = problemLine();
  const input = html('input', {
    'aria-label': 'Message',
    placeholder: 'Say something',
    autocomplete: 'off',
  });
  const entry = form({ class: 'row' }, send, input, html('button', {}, 'Send'));
  const mute = button('Mute', toggleMute, { class: 'quiet' });
  const report = createReport(place);
  const corner = html('div', { class: 'row corner' }, report.opener, mute);
  const bubble = createBubble(feed.element, signal);
  const parts = [corner, feed.element, entry, problem.element, bubble.element, report.dialog];
  const element = panel('Chat', 'chat', ...parts);
  let muted = false;
  /** Undefined until the table is first entered. @type {Message | null | undefined} */
  let newest;

  function toggleMute() {
    muted = !muted;
    feed.element.hidden = entry.hidden = muted;
    mute.textContent = muted ? 'Unmute' : 'Mute';
  }

  function send() {
    const text = input.value.trim();
    // Left on the button, the focus would turn the next words into the game's keys.
    input.focus();
    if (!text) return;
    input.value = '';
    problem.clear();
    place.ask({ type: 'chat', text }).then(add, (refusal) => {
      input.value ||= text;
      problem.show(refusal);
      problem.element.scrollIntoView({ block: 'nearest' });
    });
  }

  /** @param {Message} chat */
  function add(chat) {
    const { seat, name, text } = (newest = chat);
    report.hear(chat);
    if (muted) return;
    const where = seat === null ? 'watching' : `seat ${seat + 1}`;
    const speaker = html('b', {}, html('bdi', {}, name));
    feed.add(
      html(
        'p',
        {},
        speaker,
        html('small', {}, hasSeats ? ` (${where}) ` : ' '),
        html('bdi', {}, text),
      ),
    );
  }

  /** @param {Message} chat */
  function hear(chat) {
    add(chat);
    if (!muted) bubble.show(chat);
  }

  /** Adds those of the table's latest lines that this page has missed. @param {Message[]} lines */
  function catchUp(lines) {
    const known = lines.map(
      ({ player, text }) => player === newest?.player && text === newest?.text,
    );
    lines.slice(known.lastIndexOf(true) + 1).forEach(newest === undefined ? add : hear);
    newest ??= null;
    problem.clear();
  }

  return { element, hear, catchUp };
}
