// What follows a finished table. That is a table of its own, which this follows passively.

import { ownSeat } from '../dicehall.js';
import { html, setText } from '../dom.js';
import { hasStakes, isHost, standsIn, wasPlayed } from '../table/frames.js';
import { nameOf, namesOf } from '../table/narration.js';
import { button } from '../widgets.js';

/** @import { Connection } from '../net/connection.js' */
/** @import { Message, Table } from '../types.js' */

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
 * Where the evening is: at its latest table, unless that is a mere offer, or has come to nothing.
 * @param {Table} latest
 */
function presentTable({ table, status, outcome, evening, rematch_of: before }) {
  const counts = status === 'open' ? evening?.picked : !outcome?.unplayed;
  return counts ? table : before;
}

/** While nothing is on offer. @param {Table} table */
function prospectAt(table) {
  const { rated, host, seats, away } = table;
  if (rated) return ownSeat(table) === undefined ? '' : 'A rematch is unrated.';
  if (host === undefined || isHost(table)) return '';
  if (away.includes(host))
    return `${nameOf(seats, host)}, the host, is away, so any player can pick the next game.`;
  return `If ${nameOf(seats, host)} picks another game, you are taken to it.`;
}

/**
 * @param {Connection} connection
 * @param {(answer: Promise<unknown>) => Promise<unknown>} attend Shows the wait, and any refusal.
 * @param {{pick: () => void, goTo: (table: string) => void}} [live] Not in a replay.
 */
export function createRematch(connection, attend, live) {
  const text = html('p', { role: 'status' });
  const pick = button('Next game…', () => live?.pick());
  const ask = button('Rematch', askForIt);
  const decline = button('Decline', callOff, { class: 'quiet' });
  const visit = html('a', { class: 'button' }, 'To the rematch');
  const ways = html('div', { class: 'row wrap' }, pick, ask, visit);
  const terms = html('div', { class: 'row' }, text, decline);
  const element = html('div', { class: 'rematch', hidden: true }, ways, terms);
  /** @type {Table} */
  let finished;
  /** The id of the evening's latest table. @type {string | undefined} */
  let next;
  /** How it stands, until it is over. @type {Table | null} */
  let offer = null;
  let calledOff = false;

  function askForIt() {
    const answer = connection.insist({ type: 'rematch', table: finished.table });
    attend(answer.then(({ table }) => location.assign(`#/table/${table}`)));
  }

  function callOff() {
    if (confirm('This calls the rematch off for everyone. Decline?'))
      attend(connection.ask({ type: 'leave', table: next }).then(refresh));
  }

  /** @param {string | undefined} table */
  function follow(table) {
    next = table;
    refresh();
  }

  /** @returns {Promise<void>} */
  async function refresh() {
    if (!next) return;
    /** An offer that has expired is no offer. @type {any} */
    const seen = await connection
      .insist({ type: 'watch', table: next, passive: true })
      .catch(() => null);
    if (seen?.rematch) return follow(seen.rematch);
    // An opponent in a rated game or a tournament is no host, and takes nobody anywhere.
    const present = seen && !hasStakes(finished) && presentTable(seen);
    if (live && present && present !== finished.table) return live.goTo(present);
    calledOff = seen?.outcome?.reason === 'cancelled' && (calledOff || offer !== null);
    offer = seen?.status === 'over' ? null : seen;
    show();
  }

  function show() {
    const played = ownSeat(finished) !== undefined;
    pick.hidden = !live || !(isHost(finished) || (standsIn(finished) && !offer));
    ask.hidden = !played || offer?.status === 'playing';
    pick.classList.toggle('primary', !offer);
    ask.classList.toggle('primary', !!offer || finished.host === undefined || !live);
    setText(ask, offer ? 'Join the rematch' : 'Rematch');
    decline.hidden = !played || offer?.status !== 'open' || !!offer.evening?.picked;
    visit.hidden = offer?.status !== 'playing';
    visit.href = `#/table/${next}`;
    if (offer) setText(text, describe(offer, finished.viewer));
    else if (calledOff) setText(text, 'The rematch was called off.');
    else setText(text, live || finished.rated ? prospectAt(finished) : '');
  }

  return {
    element,
    /** To be called after a reconnection, which ends the watch. */
    refresh,

    /** @param {Message} message */
    hear({ type, table, status }) {
      const playsOn = type === 'update' && status === 'playing' && offer?.status === status;
      if (table === next && !playsOn && ['update', 'presence', 'rematch'].includes(type)) refresh();
    },

    /** @param {Table} table */
    draw(table) {
      const isNews = table.rematch !== finished?.rematch;
      finished = table;
      element.hidden = table.status !== 'over' || !wasPlayed(table) || !!table.fixture;
      show();
      if (isNews) follow(table.rematch);
    },
  };
}
