// At a tournament's game: which it is, what is at stake, and the way on once it is over.

import { html, refill } from '../dom.js';
import { latecomers } from '../table/narration.js';
import { button, offer } from '../widgets.js';
import { countdown, timeToGo } from './clock.js';

/** @import { Context, Table } from '../types.js' */

const RESULT_MS = 5000;

/** @param {Wire.Fixture} fixture */
export function placeOf({ tournament, name, round, system }) {
  const link = html('a', { href: `#/tournament/${tournament}` }, html('bdi', {}, name));
  return [
    `${system === 'round_robin' ? 'A game' : `Round ${round}`} of the tournament `,
    link,
    '.',
  ];
}

/** @param {Table} table */
function stakesOf(table) {
  if (table.seat === null || table.status === 'over') return '';
  if (table.status === 'playing' || !table.come_by) return ' Leaving loses this game.';
  return ` You win if ${latecomers(table)} does not come in time, and lose if you leave the table.`;
}

/**
 * @param {Context} context
 * @param {Wire.Fixture} fixture
 * @param {boolean} cameToPlay
 */
export function createFixture({ myGames, signal }, fixture, cameToPlay) {
  const element = html('p', { class: 'stakes' });
  const go = button('', goOn, { class: 'primary' });
  const stay = button('Stay here', stayHere, { class: 'quiet stay', hidden: true });
  /** @type {Table | undefined} */
  let shown;
  let sawItUnfinished = false;
  let staying = !cameToPlay;
  let leavesAt = Infinity;
  let timer = 0;

  function nextGame() {
    const next = myGames.gameIn(fixture.tournament);
    return next?.table === shown?.table ? undefined : next;
  }

  /** In place of this game in the history, or Back would only lead to being sent on again. */
  function goOn() {
    const next = nextGame();
    location.replace(next ? `#/table/${next.table}` : `#/tournament/${fixture.tournament}`);
  }

  function stayHere() {
    staying = true;
    drawOnward();
  }

  function drawOnward() {
    if (shown?.status !== 'over') return;
    const next = nextGame();
    const played = fixture.players.some(({ player }) => player === shown?.viewer);
    const leaves = !staying && played && (sawItUnfinished || next !== undefined);
    leavesAt = leaves ? Math.min(leavesAt, timeToGo(next, RESULT_MS)) : Infinity;
    clearTimeout(timer);
    if (leaves) timer = setTimeout(goOn, leavesAt - performance.now());
    // Once shown it keeps its place, or a double tap would press what is below it.
    stay.hidden &&= !leaves;
    offer(stay, leaves);
    refill(
      go,
      html('span', {}, next ? 'To your next game' : 'To the tournament'),
      countdown(leavesAt),
    );
  }

  myGames.follow(drawOnward, signal);
  signal.addEventListener('abort', () => clearTimeout(timer));
  return {
    element,
    onward: html('div', { class: 'rematch' }, go, stay),
    /** @param {Table} table */
    draw(table) {
      shown = table;
      sawItUnfinished ||= table.status !== 'over';
      refill(element, html('span', {}, ...placeOf(fixture), stakesOf(table)));
      drawOnward();
    },
  };
}
