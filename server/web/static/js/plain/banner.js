// Tells on the felt how a turn has gone, and holds the next move back until that can have been read.

import { fill, html } from '../dom.js';

/** @import { Tween } from '../types.js' */

const THROW_MS = 650;
const BANNER_MS = 1300;
const LONGEST_BANNER_MS = 2600;

export function createBanner() {
  const element = html('p', { class: 'banner', hidden: true });
  let readBy = 0;
  /** What befell the viewer is never hurried over, however fast the others play. */
  let isFirm = false;
  let timer = 0;

  /** @type {(ms: number, isOwn: boolean) => void} */
  function allow(ms, isOwn) {
    readBy = performance.now() + ms;
    isFirm = isOwn;
  }

  return {
    element,

    /** Waits until what is on the felt has been there long enough. @param {Tween} tween */
    async rest(tween) {
      const left = readBy - performance.now();
      if (left > 0) await tween(left, undefined, isFirm);
    },

    clear: () => (element.hidden = true),
    noteThrow: (/** @type {boolean} */ isOwn) => allow(THROW_MS, isOwn),

    /**
     * @param {Wire.Sentence} sentence
     * @param {boolean} isOwn
     */
    show({ banner = '', text, loss = false }, isOwn) {
      element.classList.toggle('loss', loss);
      fill(element, html('b', {}, banner), html('span', {}, text));
      element.hidden = false;
      allow(BANNER_MS, isOwn);
      clearTimeout(timer);
      timer = setTimeout(() => (element.hidden = true), LONGEST_BANNER_MS);
    },
  };
}
