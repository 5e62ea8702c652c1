// Each seat's chance of winning: live for a spectator, and as a review once the game is over.

import { fill, html } from '../dom.js';
import { hasStakes } from '../table/frames.js';
import { nameOf } from '../table/narration.js';
import { chip, panel, problemLine } from '../widgets.js';
import { reviewPanel } from './review.js';

/** @import { Refusal } from '../dicehall.js' */
/** @import { Connection } from '../net/connection.js' */
/** @import { Game, Message, Table } from '../types.js' */

/**
 * @param {Table} table
 * @param {Message} analysis
 */
function chancesPanel(table, { chances, exact }) {
  const rows = table.seats.map((_, seat) => {
    const bar = html('i');
    bar.style.setProperty('--share', String(chances[seat]));
    return html(
      'li',
      { class: `seat-${seat}` },
      chip(seat),
      html('bdi', {}, nameOf(table.seats, seat)),
      html('b', {}, `${(100 * chances[seat]).toFixed(1)}%`),
      bar,
    );
  });
  const basis = `${exact ? 'If' : 'Roughly, if'} both play perfectly from here.`;
  return panel('Chances of winning', 'chances', html('ul', {}, ...rows), html('small', {}, basis));
}

/**
 * @param {Connection} connection
 * @param {Game} game
 */
export function createAnalysis(connection, game) {
  const element = html('div', { class: 'slot' });
  /** @type {Table} */
  let latest;
  let asking = false;
  /** The `seq` up to which there is nothing more to ask. */
  let covered = -1;
  /** Someone who watches their own game from another tab is refused until it ends. */
  let barred = false;

  function wanted() {
    const { analysis, seats, seat, status } = latest;
    // Seats close up at the start, which can make a game of two out of a larger table.
    const solvable = game.strategies.some((bot) => bot.solved && bot.seats === seats.length);
    if ((!analysis && !solvable) || latest.outcome?.reason === 'walkover') return false;
    return (
      status === 'over' || (status === 'playing' && seat === null && !hasStakes(latest) && !barred)
    );
  }

  /** @param {Message} analysis */
  function show(analysis) {
    if (!analysis.actions) return fill(element, chancesPanel(latest, analysis));
    covered = Infinity;
    fill(
      element,
      analysis.actions.length > 0 && reviewPanel(game, latest, /** @type {any} */ (analysis)),
    );
  }

  /** One request at a time: the positions that pass meanwhile are skipped. */
  async function catchUp() {
    asking = true;
    while (wanted() && covered < latest.seq) {
      const { table, seq, status } = latest;
      covered = seq;
      await connection
        .insist({ type: 'analysis', table })
        .then(show, (/** @type {Refusal} */ refusal) => {
          const problem = problemLine();
          problem.show(refusal);
          barred = true;
          fill(element, status === 'over' && panel('Review', 'review', problem.element));
        });
    }
    asking = false;
  }

  return {
    element,
    /** @param {Table} table */
    draw(table) {
      // A server restored from a backup may go back.
      if (latest && table.seq < latest.seq) {
        covered = -1;
        fill(element);
      }
      latest = table;
      if (!asking) catchUp();
    },
  };
}
