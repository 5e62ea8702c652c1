// The operator's notice, which stands above every screen until it is withdrawn or dismissed.

import { fill, html } from '../dom.js';
import { load, save } from '../net/storage.js';
import { button, modal } from '../widgets.js';

const DISMISSED = 'dicehall.dismissed';
const DOUBLE_TAP_MS = 400;

/** @param {Wire.StandingNotice} notice */
function band({ id, text }) {
  const whole = modal(
    'The whole notice',
    html('h2', { tabindex: -1, autofocus: true }, 'From the operator'),
    html('p', { dir: 'auto' }, text),
  );
  const element = html(
    'div',
    {},
    html('p', {}, html('b', {}, 'The operator says: '), html('bdi', {}, text)),
    button('Read', () => whole.showModal(), { class: 'quiet read' }),
    button('×', dismiss, { class: 'quiet dismiss', 'aria-label': 'Dismiss the notice' }),
    whole,
  );

  function dismiss() {
    save('localStorage', DISMISSED, [id]);
    // It keeps its room for a moment, or a second tap would land on what moves up.
    element.classList.add('dismissed');
    setTimeout(() => element.remove(), DOUBLE_TAP_MS);
  }

  return element;
}

/**
 * @param {HTMLElement} board
 * @returns {(notice?: Wire.StandingNotice) => void} Takes the one that stands now, if any.
 */
export function noticeBoard(board) {
  /** @type {string | undefined} */
  let standing;
  return (notice) => {
    // Each reconnection brings it again, which must not close it or have it read out anew.
    if (standing !== undefined && notice?.id === standing) return;
    standing = notice?.id;
    fill(board, !!notice && !load('localStorage', DISMISSED).includes(notice.id) && band(notice));
  };
}
