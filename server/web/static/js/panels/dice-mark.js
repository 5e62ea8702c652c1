// A table's one mark for its dice, and the sheet in which it explains itself.

import { fill, html, setText } from '../dom.js';
import { modal } from '../widgets.js';
import { TERMS, verdictLines } from './dice-verdict.js';

/** @import { Findings } from '../dicehall.js' */
/** @import { Proof, Table } from '../types.js' */

const LOOKS = {
  verified: { sign: '✓', words: 'The dice are verified' },
  committed: { sign: '◇', words: 'The dice are committed' },
  failed: { sign: '✗', words: 'A proof failed' },
};

/** @type {Proof} */
const UNROLLED = { mark: 'committed', explanation: 'This page will check each roll as it comes.' };

/** @param {() => Findings | undefined} findings */
export function createDiceMark(findings) {
  const heading = html('h2', { tabindex: -1, autofocus: true });
  const body = html('div', { id: 'mark-explained' });
  const sheet = modal('About the dice', heading, body);
  sheet.classList.add('mark-sheet');
  sheet.setAttribute('aria-describedby', body.id);
  const element = html('button', { type: 'button', 'aria-haspopup': 'dialog', onclick: open });
  let shown = UNROLLED;

  function open() {
    const { verdict } = findings() ?? {};
    heading.className = shown.mark;
    setText(heading, LOOKS[shown.mark].words);
    fill(
      body,
      html('p', { class: 'explanation' }, shown.explanation),
      ...(verdict && shown !== UNROLLED ? verdictLines(verdict) : []),
      html('small', {}, TERMS),
    );
    sheet.showModal();
  }

  return {
    element,
    sheet,

    /** A failure stays: a later good roll does not make up for it. @param {Table} table */
    draw({ lastProof = UNROLLED, practice, status }) {
      if (shown.mark !== 'failed') shown = lastProof;
      element.hidden = practice || status === 'open';
      element.className = `mark ${shown.mark}`;
      element.setAttribute('aria-label', LOOKS[shown.mark].words);
      setText(element, LOOKS[shown.mark].sign);
    },
  };
}
