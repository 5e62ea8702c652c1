// Tells someone who came to play why they have no seat, or what the game waits for.

import { html, setText } from '../dom.js';
import { freeSeats, isHost, isOrphaned } from '../table/frames.js';
import { billing, nameOf, namesOf } from '../table/narration.js';
import { button } from '../widgets.js';
import { lengthOf, LONG_CLOCK } from './clock.js';

/** @import { Table } from '../types.js' */

/** @param {Table} table */
function whyUnseated(table) {
  const later = table.host === undefined ? '' : ' Stay, and you can have a seat in the next game.';
  if (freeSeats(table) > 0) return 'A seat is free.';
  if (table.leavers?.some(({ player }) => player === table.viewer))
    return `The house has your seat for the rest of this game.${later}`;
  if (table.evening?.scores.some(({ player }) => player === table.viewer))
    return `This game has no seat for you, so you can only look on.${later}`;
  if (table.reserved) return `The seats here are kept for others, so you can only look on.${later}`;
  return `The seats were all taken before you came, so you can only look on.${later}`;
}

/** @param {Table} table */
function whoStarts(table) {
  const { host, seats, away } = table;
  if (table.rematch_of && !table.evening?.picked && seats.includes(null))
    return 'This rematch is unrated. It starts when the others have come.';
  if (host === undefined) return '';
  if (isOrphaned(table)) return 'The host has left the table, so anyone seated can start the game.';
  if (isHost(table))
    return away.length > 0 ? `Away for now: ${namesOf(seats, away)}.` : 'You start the game.';
  const name = nameOf(billing(table), host);
  if (away.includes(host)) return `${name}, the host, is away. The game waits for them.`;
  return `${name}, the host, starts the game${seats.includes(null) ? ', or it starts when the seats fill' : ''}.`;
}

/** @param {Table} table */
function clockOf({ turn_seconds: seconds }) {
  if (!seconds) return 'There is no clock.';
  return `You have ${lengthOf(seconds)} for each ${seconds >= LONG_CLOCK ? 'turn' : 'move'}.`;
}

/** Where players come and go, the clock does not run until the host has been there. @param {Table} table */
function heldForHost({ host, away, waiting, seats, turn_seconds: clock }) {
  const turn = waiting.find(({ seat }) => seat === host);
  const isHeld = !!clock && turn?.step === 0 && away.includes(turn.seat) && !turn.deadline;
  return isHeld ? `${nameOf(seats, turn.seat)}, the host, is away. The game waits for them.` : '';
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
    if (table.status === 'playing') return heldForHost(table);
    return table.fixture ? '' : `${whoStarts(table)} ${clockOf(table)}`.trim();
  }

  return {
    element,
    /** @param {Table} table */
    draw(table) {
      setText(text, wordsFor(table));
      element.hidden = !text.textContent;
      take.hidden = table.seat !== null || freeSeats(table) === 0;
    },
  };
}
