// Says in the page's header, and in the tab's title, that games wait for the player.

import { html, refill } from '../dom.js';

/** @import { Table } from '../types.js' */

const slot = /** @type {HTMLElement} */ (document.getElementById('waiting'));
const MARK = /^\(\d+ waiting\) /;
let count = 0;

function markTitle() {
  const title = (count > 0 ? `(${count} waiting) ` : '') + document.title.replace(MARK, '');
  if (title !== document.title) document.title = title;
}

// Each screen sets the title as it likes, and need not know of the mark.
new MutationObserver(markTitle).observe(document.head, { childList: true, subtree: true });

/** @param {Table[]} tables Those where it is the player's turn, but for the one on the screen. */
export function showWaiting(tables) {
  count = tables.length;
  markTitle();
  if (count === 0) return refill(slot);
  const [href, words] =
    count === 1 ? [`#/table/${tables[0].table}`, 'A game waits'] : ['#/', `${count} games wait`];
  refill(slot, html('a', { class: 'tag due', href }, words));
}
