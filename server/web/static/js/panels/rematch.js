// A finished table's rematch. The offer is a table of its own, which this follows passively.

import { html, setText } from '../dom.js';
import { wasPlayed } from '../table/frames.js';
import { namesOf } from '../table/narration.js';
import { button, offer as allow } from '../widgets.js';

/** @import { Connection } from '../net/connection.js' */
/** @import { Message, Table } from '../types.js' */

/** A tap that was meant for the game, such as on "I'm back", must not ask for another. */
const GREYED_AT_FIRST_MS = 700;

/**
 * @param {Table} offer
 * @param {string | undefined} viewer
 */
function describe({ status, seats, away }, viewer) {
  if (status === 'playing') return 'The rematch has begun.';
  const come = [...seats.keys()].filter((seat) => seats[seat] && !seats[seat].strategy);
  if (come.some((seat) => seats[seat]?.player === viewer))
    return 'Your unrated rematch is waiting for you.';
  const wish = `${namesOf(seats, come)} ${come.length > 1 ? 'want' : 'wants'} a rematch.`;
  const gone = come.every((seat) => away.includes(seat)) ? ' They have stepped away.' : '';
  return `${wish} It is unrated.${gone}`;
}

/**
 * @param {Connection} connection
 * @param {(answer: Promise<unknown>) => Promise<unknown>} attend Shows the wait, and any refusal.
 */
export function createRematch(connection, attend) {
  const text = html('p', { role: 'status' });
  const ask = button('Rematch', askForIt, { class: 'primary' });
  const decline = button('Decline', callOff, { class: 'quiet' });
  const visit = html('a', { class: 'button' }, 'To the rematch');
  const terms = html('div', { class: 'row' }, text, decline);
  const element = html('div', { class: 'rematch', hidden: true }, ask, visit, terms);
  /** @type {Table} */
  let finished;
  /** The id of the latest offer. @type {string | undefined} */
  let next;
  /** How it stands, until it is over. @type {Table | null} */
  let offer = null;
  let calledOff = false;

  function askForIt() {
    if (ask.getAttribute('aria-disabled') === 'true') return;
    const answer = connection.insist({ type: 'rematch', table: finished.table });
    attend(answer.then(({ table }) => location.assign(`#/table/${table}`)));
  }

  function callOff() {
    if (confirm('This calls the rematch off for everyone. Decline?'))
      attend(connection.ask({ type: 'leave', table: next }).then(refresh));
  }

  async function refresh() {
    if (!next) return;
    /** An offer that has expired is no offer. @type {any} */
    const seen = await connection
      .insist({ type: 'watch', table: next, passive: true })
      .catch(() => null);
    calledOff = seen?.outcome?.reason === 'cancelled' && (calledOff || offer !== null);
    offer = seen?.status === 'over' ? null : seen;
    show();
  }

  function show() {
    const { seats, viewer, rated } = finished;
    const played = seats.some((occupant) => occupant?.player === viewer);
    ask.hidden = !played || offer?.status === 'playing';
    setText(ask, offer ? 'Join the rematch' : 'Rematch');
    decline.hidden = !played || offer?.status !== 'open';
    visit.hidden = offer?.status !== 'playing';
    visit.href = `#/table/${next}`;
    if (offer) setText(text, describe(offer, viewer));
    else if (calledOff) setText(text, 'The rematch was called off.');
    else setText(text, rated && played ? 'A rematch is unrated.' : '');
  }

  return {
    element,
    /** To be called after a reconnection, which ends the watch. */
    refresh,

    /** @param {Message} message */
    hear({ type, table, status }) {
      const playsOn = type === 'update' && status === 'playing' && offer?.status === status;
      if (table === next && !playsOn && (type === 'update' || type === 'presence')) refresh();
    },

    /** @param {Table} table */
    draw(table) {
      if (finished?.status === 'playing' && table.status === 'over') {
        allow(ask, false);
        setTimeout(() => allow(ask, true), GREYED_AT_FIRST_MS);
      }
      finished = table;
      element.hidden = table.status !== 'over' || !wasPlayed(table) || !!table.fixture;
      show();
      if (table.rematch === next) return;
      next = table.rematch;
      refresh();
    },
  };
}
