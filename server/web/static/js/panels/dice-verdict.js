// The verdict on a whole game's dice, at a finished table and in a replay.

import { fill, html } from '../dom.js';
import { countOf } from '../fair/game-verdict.js';
import { wasPlayed } from '../table/frames.js';
import { fetchRecording } from '../table/recording.js';
import { button, chip, panel } from '../widgets.js';

/** @import { Child } from '../dom.js' */
/** @import { GameVerdict } from '../fair/game-verdict.js' */
/** @import { Findings } from '../table/dice-check.js' */
/** @import { Recording } from '../table/recording.js' */
/** @import { Game, Table } from '../types.js' */

const REASSURANCE =
  'Even an honest game leaves some rolls in doubt, such as an opponent’s first. A tap on a roll’s mark says why.';

/** @param {Child[]} children */
const dicePanel = (...children) => panel('The dice', 'dice-verdict', ...children);

/** @type {(count: number, where?: string) => Child} */
const failures = (count, where = '') =>
  count > 0 && html('p', { class: 'problem' }, `${countOf(count, 'proof')} FAILED${where}.`);

/**
 * @param {GameVerdict} verdict
 * @param {string} basis
 * @returns {Child[]}
 */
function figures(verdict, basis) {
  if (verdict.proved + verdict.failed === 0)
    return [html('p', {}, `${basis} no dice were rolled.`)];
  const { game, players } = verdict.words();
  const rows = players.map(({ seat, name, record }) =>
    html('li', { class: 'row' }, chip(seat), html('span', {}, html('bdi', {}, name), ` ${record}`)),
  );
  return [
    html('p', {}, `${basis} `, html('b', {}, game)),
    failures(verdict.failed),
    html('ul', {}, ...rows),
    verdict.failed === 0 && verdict.unsteered < verdict.proved && html('small', {}, REASSURANCE),
  ];
}

/** @param {Recording} recording */
const source = ({ whole }) => (whole ? 'the server’s log' : 'the beginning of the server’s log');

/** @param {Recording} recording */
export function replayVerdict(recording) {
  if (recording.frames[0].table.practice) return null;
  return dicePanel(...figures(recording.verdict, `By ${source(recording)}:`));
}

/**
 * @param {Game} game
 * @param {() => Findings} findings
 * @param {AbortSignal} signal
 */
export function createDiceVerdict(game, findings, signal) {
  const element = html('div', { class: 'slot' });
  /** The end that is on show. A restore can undo it, and bring another. @type {number | null} */
  let judged = null;

  /**
   * @param {Table} table
   * @param {Child[]} children
   * @param {number} counted The failed proofs that `children` tell of.
   */
  function show({ seq }, children, counted = 0) {
    const { failed } = findings();
    const witnessed = failed > counted && failures(failed, ' while this page was at the table');
    if (seq === judged) fill(element, dicePanel(witnessed, ...children));
  }

  /** @param {Table} table */
  function checkLog(table) {
    show(table, [html('p', {}, 'Checking the server’s log…')]);
    fetchRecording(game, table, signal).then(
      (recording) => {
        const basis = `By ${source(recording)}, as this page missed some rolls:`;
        show(table, figures(recording.verdict, basis), recording.verdict.failed);
      },
      ({ message }) => {
        const why = `No verdict: this page missed some rolls, and cannot check the log: ${message}.`;
        show(table, [html('p', {}, why), button('Try again', () => checkLog(table))]);
      },
    );
  }

  return {
    element,

    /** @param {Table} table */
    draw(table) {
      const isDue = table.status === 'over' && !table.practice;
      const end = isDue && wasPlayed(table) ? table.seq : null;
      if (end === judged) return;
      judged = end;
      const { verdict } = findings();
      if (end === null) fill(element);
      else if (verdict) show(table, figures(verdict, 'As this page saw them:'), verdict.failed);
      else checkLog(table);
    },
  };
}
