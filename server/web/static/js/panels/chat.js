// Talk at the table.

import { fill, html, refill, setText } from '../dom.js';
import { EVERYONE, mutedBy, toggleMute } from '../net/mutes.js';
import { button, chip, form, panel, problemLine } from '../widgets.js';
import { createFeed, MOST_LINES } from './feed.js';
import { createReport } from './report.js';
import { speakersAmong } from './speakers.js';

/** @import { Message, Place, Speaker } from '../types.js' */

/**
 * @typedef {object} Entry
 * @property {Message} line
 * @property {Element} row
 * @property {Element} [gap] Says that lines before it are missing.
 * @property {boolean} [isSpurned] It was said during a mute, so the end of that does not bring it up.
 */

/** As many as `joined` brings. */
const RESENT_LINES = 20;
const GAP = 'More was said while you were offline than the server sends again.';

/** @type {(one: Message, other: Message) => boolean} */
const isSameLine = (one, other) =>
  one.number === other.number && one.player === other.player && one.text === other.text;

/**
 * An outsider's name has a type of its own, which no choice of name can imitate.
 * @param {Speaker} speaker
 * @param {string} text
 */
function describe({ name, tag, role, isOutsider }, text) {
  return [
    html(isOutsider ? 'i' : 'b', {}, html('bdi', {}, name), tag),
    html('small', {}, ` (${role}) `),
    html('bdi', {}, text),
  ];
}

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
    /**
     * @param {Speaker} speaker
     * @param {string} text
     */
    show({ name, tag, seat, isOutsider }, text) {
      const { top, bottom } = chat.getBoundingClientRect();
      fill(
        line,
        seat !== undefined && chip(seat),
        !!isOutsider && html('span', { class: 'tag' }, 'watching'),
        // A long name is cut short, but never its tag.
        html(
          'span',
          { class: 'speaker' },
          html('bdi', {}, tag ? name : `${name}:`),
          tag && `${tag}:`,
        ),
        ' ',
        html('bdi', {}, text),
      );
      element.hidden = top >= 0 && bottom <= innerHeight;
    },
  };
}

/**
 * @param {Place} place
 * @param {AbortSignal} signal
 */
export function chatPanel(place, signal) {
  const feed = createFeed('Chat');
  const problem = problemLine();
  const input = html('input', {
    'aria-label': 'Message',
    placeholder: 'Say something',
    autocomplete: 'off',
  });
  const entry = form({ class: 'row' }, send, input, html('button', {}, 'Send'));
  const mute = button('Mute', () => toggle(EVERYONE), { class: 'quiet' });
  const unheard = html('div', { class: 'row wrap' });
  const report = createReport(place, {
    lines: () => said(),
    speakers: () => speakers,
    isMuted,
    toggle,
  });
  const corner = html('div', { class: 'row corner' }, report.opener, mute);
  const bubble = createBubble(feed.element, signal);
  const parts = [corner, feed.element, unheard, entry, problem.element, bubble.element];
  const element = panel('Chat', 'chat', ...parts, report.dialog);
  /** By rising number. @type {Entry[]} */
  let entries = [];
  let speakers = speakersAmong([], []);
  /** Those whom the lines are labelled by. */
  let members = '';
  let hasEntered = false;

  const said = () => entries.map(({ line }) => line);

  /** @param {string} player */
  function isMuted(player) {
    return mutedBy(place.viewer()).includes(player);
  }

  /** @param {string} player */
  function toggle(player) {
    toggleMute(place.viewer(), player);
    draw();
  }

  function send() {
    const text = input.value.trim();
    // Left on the button, the focus would turn the next words into the game's keys.
    input.focus();
    if (!text) return;
    input.value = '';
    problem.clear();
    place.ask({ type: 'chat', text }).then(hear, (refusal) => {
      input.value ||= text;
      problem.show(refusal);
      problem.element.scrollIntoView({ block: 'nearest' });
    });
  }

  /** @param {Message} line */
  const speakerOf = ({ player }) => /** @type {Speaker} */ (speakers.get(player));

  function draw() {
    const muted = mutedBy(place.viewer());
    const isOff = muted.includes(EVERYONE);
    entries = entries.slice(-MOST_LINES);
    speakers = speakersAmong(place.members(), /** @type {any} */ (said()));
    for (const { line, row } of entries) refill(row, ...describe(speakerOf(line), line.text));
    feed.show(
      entries.flatMap(({ line, row, gap, isSpurned }) => [
        ...(gap ? [gap] : []),
        ...(isOff || isSpurned || muted.includes(line.player) ? [] : [row]),
      ]),
    );
    feed.element.hidden = entry.hidden = isOff;
    setText(mute, isOff ? 'Unmute' : 'Mute');
    const ways = [...speakers.values()]
      .filter(({ player }) => !isOff && muted.includes(player))
      .map(({ player, name, tag }) =>
        button(`Unmute ${name}${tag}`, () => toggle(player), {
          class: 'quiet',
          'data-player': player,
        }),
      );
    refill(unheard, ...ways);
    unheard.hidden = ways.length === 0;
  }

  /** @param {Message} line */
  const isHeard = ({ player }) => !isMuted(EVERYONE) && !isMuted(player);

  /** @param {Message | undefined} line */
  function announce(line) {
    if (line && line.player !== place.viewer()) bubble.show(speakerOf(line), line.text);
  }

  /** @param {Message} line */
  function hear(line) {
    if (entries.some((known) => known.line.number === line.number)) return;
    entries.push({ line, row: html('p'), isSpurned: !isHeard(line) });
    entries.sort((one, other) => one.line.number - other.line.number);
    draw();
    if (isHeard(line)) announce(line);
  }

  /**
   * From the first of them on, the server's lines take the place of the page's. So a store that has
   * gone back, and uses a number again, hides no line.
   * @param {Message[]} lines The table's latest.
   */
  function catchUp(lines) {
    const first = lines.at(0)?.number ?? 0;
    const earlier = entries.filter(({ line }) => line.number < first);
    const latest = lines.map(
      (line) => entries.find((known) => isSameLine(known.line, line)) ?? { line, row: html('p') },
    );
    const missed = latest.filter((one) => !entries.includes(one)).map(({ line }) => line);
    const isCutOff = hasEntered && lines.length === RESENT_LINES && missed.length === RESENT_LINES;
    if (isCutOff && first > (earlier.at(-1)?.line.number ?? 0) + 1)
      latest[0].gap = html('p', {}, html('small', {}, GAP));
    latest.forEach((one, index) => (one.line = lines[index]));
    entries = [...earlier, ...latest];
    draw();
    if (hasEntered) announce(missed.filter(isHeard).at(-1));
    hasEntered = true;
    problem.clear();
  }

  /** To be called when those who take part may have changed. */
  function relabel() {
    const now = JSON.stringify(place.members());
    if (now !== members) draw();
    members = now;
  }

  return { element, hear, catchUp, relabel };
}
