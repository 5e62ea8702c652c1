// The verdict on a whole game's dice, at a finished table and in a replay.

import { countOf } from '../dicehall.js';
import { fill, html } from '../dom.js';
import { wasPlayed } from '../table/frames.js';
import { fetchRecording } from '../table/recording.js';
import { button } from '../widgets.js';

/** @import { Findings, GameVerdict } from '../dicehall.js' */
/** @import { Child } from '../dom.js' */
/** @import { Recording } from '../table/recording.js' */
/** @import { Game, Table } from '../types.js' */

export const TERMS =
  'The server and each player fix a chain of secrets at the start, and every roll mixes them. An operator can still foresee some rolls, and see any dice that are hidden.';
const BY_THE_LOG =
  'A log cannot show when each share was sent, so this takes the server’s word for it.';

/** @param {Child[]} children */
const dicePanel = (...children) =>
  html('section', { class: 'dice-verdict', 'aria-label': 'The dice' }, ...children);

/** @param {GameVerdict} verdict */
export const verdictLines = ({ line, details }) =>
  [line, ...details].map((text) => html('p', {}, text));

/**
 * One line, which unfolds.
 * @param {GameVerdict} verdict
 * @param {string} basis
 * @param {string} source
 */
function folded({ line, details, failed }, basis, source = '') {
  return html(
    'details',
    {},
    html('summary', { class: failed > 0 && 'problem' }, source + line),
    ...[...details, basis].map((text) => html('p', {}, text)),
    html('small', {}, TERMS),
  );
}

/** @param {Recording} recording */
const byTheLog = ({ verdict, whole }) =>
  folded(verdict, BY_THE_LOG, `By ${whole ? 'the' : 'the beginning of the'} server’s log: `);

/** @param {Recording} recording */
export const replayVerdict = (recording) =>
  recording.frames[0].table.practice ? null : dicePanel(byTheLog(recording));

/**
 * @param {Game} game
 * @param {() => Findings | undefined} findings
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
    const { failed = 0 } = findings() ?? {};
    const loud = `${countOf(failed, 'proof')} FAILED while this page was at the table.`;
    const witnessed = failed > counted && html('p', { class: 'problem' }, loud);
    if (seq === judged) fill(element, dicePanel(witnessed, ...children));
  }

  /** @param {Table} table */
  function checkLog(table) {
    show(table, [html('p', {}, 'Checking the server’s log…')]);
    fetchRecording(game, table, signal).then(
      (recording) => show(table, [byTheLog(recording)], recording.verdict.failed),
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
      const { verdict, hasSeenAll } = findings() ?? {};
      if (end === null) fill(element);
      else if (verdict && hasSeenAll)
        show(table, [folded(verdict, 'This page checked each as it came.')], verdict.failed);
      else checkLog(table);
    },
  };
}
