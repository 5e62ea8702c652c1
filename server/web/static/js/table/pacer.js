// Plays frames one after another: faster as they pile up, and at once when too many wait.

/** @import { Frame, Tween } from '../types.js' */

const MOST_WAITING = 6;
const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');

export class Pacer {
  #play;
  /** @type {Frame[]} */
  #waiting = [];
  /** @type {Promise<void> | null} */
  #playing = null;
  #skipping = false;
  /** Whether even a firm pause is skipped. */
  #leaping = false;
  #endTween = () => {};

  /** @param {(frame: Frame, tween: Tween) => Promise<void>} play */
  constructor(play) {
    this.#play = play;
  }

  get behind() {
    return this.#waiting.length > 0;
  }

  /**
   * @param {Frame} frame
   * @returns {Promise<void>} Settles when no frame is left to play.
   */
  push(frame) {
    this.#waiting.push(frame);
    const playing = (this.#playing ??= this.#drain());
    // A hidden tab gets no animation frames, so a tween there would never end.
    if (document.hidden) this.skip();
    this.#skipping ||= this.#waiting.length > MOST_WAITING;
    return playing;
  }

  /** Plays all that is left without animation. */
  skip() {
    this.#skipping = this.#leaping = this.#playing !== null;
    this.#endTween();
    return this.#playing;
  }

  async #drain() {
    try {
      for (let frame; (frame = this.#waiting.shift());) await this.#play(frame, this.#tween);
    } finally {
      this.#playing = null;
      this.#skipping = this.#leaping = false;
    }
  }

  /** @type {Tween} */
  #tween = async (ms, draw, isFirm) => {
    let progress = 0;
    let before = performance.now();
    while (
      progress < 1 &&
      !(isFirm ? this.#leaping : this.#skipping) &&
      !(draw && reducedMotion.matches)
    ) {
      draw?.(progress);
      await new Promise((resolve) => {
        this.#endTween = () => resolve(null);
        requestAnimationFrame(resolve);
      });
      const now = performance.now();
      progress += ((now - before) / ms) * (isFirm ? 1 : 1 + this.#waiting.length / 2);
      before = now;
    }
    draw?.(1);
  };
}
