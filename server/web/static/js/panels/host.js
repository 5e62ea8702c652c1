// What the host can do during a game, and what the others see of a pause.

import { html, setText } from '../dom.js';
import { hasCompany, isHost, standsIn } from '../table/frames.js';
import { nameOf } from '../table/narration.js';
import { button } from '../widgets.js';

/** @import { Table } from '../types.js' */

/**
 * @param {(type: 'pause' | 'resume') => void} request
 * @param {() => void} pick
 */
export function hostControls(request, pick) {
  const text = html('p', { role: 'status' });
  const resume = button('Resume', () => request('resume'), { class: 'primary' });
  const note = html('div', { class: 'note row' }, text, resume);
  const pause = button('Pause', () => request('pause'), { class: 'quiet' });
  const change = button('Another game…', pick, { class: 'quiet' });
  const tools = html('div', { class: 'row spread hosting' }, pause, change);
  return {
    note,
    tools,
    /** @param {Table} table */
    draw(table) {
      const { status, paused, host = 0, seats } = table;
      const hosts = isHost(table);
      const isHostAway = standsIn(table);
      const whose = hosts ? 'You have' : `${nameOf(seats, host)} has`;
      note.hidden = !paused;
      resume.hidden = !hosts && !isHostAway;
      setText(text, paused ? `${whose} paused the game${isHostAway ? ', and is away' : ''}.` : '');
      pause.hidden = status !== 'playing' || !!paused || !(table.turn_seconds || hasCompany(table));
      tools.hidden = !hosts || status === 'over';
    },
  };
}

/**
 * What to ask the host before a player is taken out.
 * @param {Table} table
 * @param {boolean} isDropIn
 * @param {string} name
 */
export const unseatingQuestion = ({ status }, isDropIn, name) =>
  status === 'open' || isDropIn
    ? `Take ${name} out, and free the seat?`
    : `Give ${name}’s seat to the house, for the rest of this game?`;
