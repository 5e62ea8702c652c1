// The lobby's list of the tournaments that the player is in, organises or has lately organised.

import { closesAfter } from '../dicehall.js';
import { html, refill } from '../dom.js';
import { progressOf } from '../tournament/words.js';
import { panel, tableLink } from '../widgets.js';
import { closingNote } from './closing.js';
import { DATE } from './history.js';

/** @import { Connection } from '../net/connection.js' */
/** @import { MyGames } from '../net/my-games.js' */
/** @import { Message } from '../types.js' */

/**
 * @param {Connection} connection
 * @param {MyGames} myGames
 */
export function myTournamentsPanel(connection, myGames) {
  const list = html('ul', { class: 'tables' });
  const element = panel('My tournaments', 'listing my-games', list);
  /** The `joined` of each, kept up by its updates. @type {Message[]} */
  let followed = [];
  /** @type {Wire.PastTournament[]} */
  let held = [];

  /** @param {Message} joined */
  function row(joined) {
    const { table, options, state, status, outcome } = joined;
    const role = options.organiser.player === myGames.player ? 'You organise it' : 'You are in';
    const progress = progressOf({ ...state, status, reason: outcome?.reason });
    const about = html(
      'div',
      {},
      html('b', {}, html('bdi', {}, options.name)),
      html('p', {}, `${role} · ${progress}`),
      closingNote(/** @type {any} */ (joined)),
    );
    return html('li', {}, about, tableLink('tournament', table, 'Open'));
  }

  /** @param {Wire.PastTournament} past */
  function pastRow({ table, name, ended }) {
    const when = html('p', {}, `You organised it · Ended ${DATE.format(ended)}`);
    const about = html('div', {}, html('b', {}, html('bdi', {}, name)), when);
    return html('li', {}, about, tableLink('tournament', table, 'Results'));
  }

  function draw() {
    const past = held.filter(({ table }) => !followed.some((one) => one.table === table));
    element.hidden = followed.length + past.length === 0;
    refill(list, ...followed.map(row), ...past.map(pastRow));
  }

  myGames.fetchHeld().then((found) => {
    held = found;
    draw();
  }, console.warn);
  draw();
  return {
    element,

    /** To be called on each connection. @param {string[]} ids */
    follow(ids) {
      followed = followed.filter(({ table }) => ids.includes(table));
      draw();
      for (const id of ids)
        connection.insist({ type: 'watch', table: id, passive: true }).then((joined) => {
          const epoch = joined.at - performance.now();
          followed = [...followed.filter(({ table }) => table !== id), { ...joined, epoch }];
          draw();
        }, console.warn);
    },

    /** @param {Message} update */
    hear(update) {
      const { table, state, status, outcome } = update;
      followed = followed.map((one) =>
        one.table === table
          ? { ...one, state, status, outcome, closes_at: closesAfter(one, update) }
          : one,
      );
      draw();
    },
  };
}
