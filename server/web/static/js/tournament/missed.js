// Tells an entrant which games they have missed, and what one more would do, until they have read it.

import { html, refill } from '../dom.js';
import { keyFor } from '../net/players.js';
import { load, save } from '../net/storage.js';
import { button, counted, nameList } from '../widgets.js';
import { namesIn } from './words.js';

/** @import { Connection } from '../net/connection.js' */

const OUT_AFTER = 3;
const MOST_REMEMBERED = 200;

/** @param {Wire.TournamentRow} own */
function whatFollows({ status, missed }) {
  if (status === 'absent') return ' That puts you out, unless the organiser takes you back.';
  if (status !== 'in' || missed === 0) return '';
  if (missed + 1 === OUT_AFTER) return ' Miss a third in a row, and you are out of the tournament.';
  return ' Missing three in a row puts you out of the tournament.';
}

export function missedNote() {
  const text = html('p', { role: 'alert' });
  const seen = button('OK', () => dismiss());
  const element = html('div', { class: 'note row', hidden: true }, text, seen);
  let dismiss = () => {};

  /**
   * @param {Wire.Tournament} tournament With the player's own `games`.
   * @param {string} player
   */
  function draw(tournament, player) {
    const key = keyFor('missed', player);
    const read = load('localStorage', key);
    const own = tournament.standings.find((entrant) => entrant.player === player);
    const unread = tournament.games.filter(
      ({ table, players, points, reason }) =>
        table &&
        !read.includes(table) &&
        points?.[players.indexOf(player)] === 0 &&
        (reason === 'walkover' || reason === 'timed_out'),
    );
    element.hidden = !own || unread.length === 0 || tournament.status === 'over';
    if (!own || element.hidden) return;
    const names = namesIn(tournament);
    const opponents = unread.map(({ players }) => players.find((one) => one !== player) ?? '');
    const against = nameList([...new Set(opponents)].map((one) => names.get(one) ?? ''));
    const lost = `You missed ${counted(unread.length, 'game')}, and so lost to `;
    refill(text, html('span', {}, lost, ...against, `.${whatFollows(own)}`));
    dismiss = () => {
      const all = [...unread.map(({ table }) => table), ...read];
      save('localStorage', key, all.slice(0, MOST_REMEMBERED));
      element.hidden = true;
    };
  }

  return {
    element,
    draw,
    /**
     * For one of the tournament's tables.
     * @param {Connection} connection
     * @param {Wire.Fixture} fixture
     * @param {string} player
     */
    fetch: (connection, { tournament }, player) =>
      connection
        .insist({ type: 'tournament', table: tournament })
        .then((/** @type {any} */ report) => draw(report, player), console.warn),
  };
}
