// A roll's mark, which is a button, and the sheet in which it explains itself.

import { fill, html } from '../dom.js';
import { modal } from '../widgets.js';

/** @import { Told } from '../types.js' */

const LOOKS = {
  verified: { sign: '✓', word: 'verified' },
  committed: { sign: '◇', word: 'committed' },
  failed: { sign: '✗', word: 'proof failed' },
};

const TERMS =
  'The dice come from a secret that the server commits to beforehand, and a random share from each player. A seal fixes a share ahead, without showing it.';

export function createMarks() {
  const heading = html('h2', { tabindex: -1, autofocus: true });
  const body = html('div', { id: 'mark-explained' });
  // The sheet is modal, so that it moves no button and outlasts the line that opened it.
  const sheet = modal('About this roll', heading, body);
  sheet.classList.add('mark-sheet');
  sheet.setAttribute('aria-describedby', body.id);

  return {
    sheet,

    /** What was told, with its mark if it has one. @param {Told} told */
    line({ sentences, proof }) {
      const text = sentences.join(' ');
      if (!proof) return html('p', {}, text);
      const { sign, word } = LOOKS[proof.mark];
      const label = () => [
        html('span', { 'aria-hidden': 'true' }, sign),
        ' ',
        html('span', {}, word),
      ];
      const onclick = () => {
        heading.className = proof.mark;
        fill(heading, ...label());
        fill(
          body,
          html('p', { class: 'explanation' }, proof.explanation),
          html('p', {}, text),
          html('small', {}, TERMS),
        );
        sheet.showModal();
      };
      const mark = { type: 'button', class: `mark ${proof.mark}`, 'aria-haspopup': 'dialog' };
      return html(
        'p',
        { class: 'marked' },
        html('span', {}, text),
        ' ',
        html('button', { ...mark, onclick }, ...label()),
      );
    },
  };
}
