// Tells someone who came to play why they have no seat, or what has become of their host.

import { html, setText } from '../dom.js';
import { hostOf } from '../table/frames.js';
import { nameOf } from '../table/narration.js';
import { button } from '../widgets.js';

/** @import { Table } from '../types.js' */

/** @param {Table} table */
const hasRoom = ({ seats, reserved }) => !reserved && seats.includes(null);

/** @param {Table} table */
function whyUnseated(table) {
  if (hasRoom(table)) return 'A seat is free.';
  if (table.leavers?.some(({ player }) => player === table.viewer))
    return 'You left this game, and the house has your seat.';
  if (table.reserved) return 'The seats here are kept for others, so you can only look on.';
  return 'The seats were all taken before you came, so you can only look on.';
}

/** @param {Table} table */
function aboutTheHost(table) {
  if (table.rematch_of) return 'This rematch is unrated. It starts when the others have come.';
  if (table.reserved) return '';
  const host = hostOf(table);
  if (host === null) return 'The host has left the table, so anyone seated can start the game.';
  if (!table.away.includes(host)) return '';
  return `${nameOf(table.seats, host)}, the host, is away. The game starts when its seats fill.`;
}

/**
 * @param {boolean} cameToPlay
 * @param {() => void} sit
 */
export function admissionNote(cameToPlay, sit) {
  const text = html('p', { role: 'status' });
  const take = button('Sit down', sit);
  const element = html('div', { class: 'note row' }, text, take);

  /** @param {Table} table */
  function wordsFor(table) {
    if (table.status === 'over') return '';
    if (table.seat === null) return cameToPlay ? whyUnseated(table) : '';
    return table.status === 'open' ? aboutTheHost(table) : '';
  }

  return {
    element,
    /** @param {Table} table */
    draw(table) {
      setText(text, wordsFor(table));
      element.hidden = !text.textContent;
      take.hidden = table.seat !== null || !hasRoom(table);
    },
  };
}
