// Waits in the queue for a rated game, on a connection that outlives the screens.

import { findMatch } from '../dicehall.js';
import { Connection } from './connection.js';

/** @import { Refusal } from '../dicehall.js' */
/** @import { Message } from '../types.js' */
/** @import { Caller } from './connection.js' */

export class Seeker {
  /** The `queue` request, while the player waits. @type {Message | null} */
  wish = null;
  /** @type {number | undefined} */
  rating;
  /** Why the last wait has ended without a match. @type {Refusal | undefined} */
  trouble;
  #caller;
  #waiting = new AbortController();
  #changes = new EventTarget();

  /** @param {Caller} caller */
  constructor(caller) {
    this.#caller = caller;
    caller.signal.addEventListener('abort', () => this.stop());
  }

  /**
   * Calls `draw` now, and after each change.
   * @param {() => void} draw
   * @param {AbortSignal} signal
   */
  follow(draw, signal) {
    this.#changes.addEventListener('change', draw, { signal });
    draw();
  }

  /** @param {Message} wish */
  seek(wish) {
    this.stop();
    this.wish = wish;
    const { signal } = (this.#waiting = new AbortController());
    const connection = new Connection({ ...this.#caller, signal }, {});
    findMatch(connection, wish, { queued: ({ rating }) => this.#change({ rating }) }).then(
      ({ table }) => this.#matched(table),
      (refusal) => signal.aborted || this.stop(refusal),
    );
    this.#change({});
  }

  /** Closing the connection leaves the queue. @param {Refusal} [trouble] */
  stop(trouble) {
    this.#waiting.abort();
    this.#change({ wish: null, rating: undefined, trouble });
  }

  /** @param {string} table */
  #matched(table) {
    this.stop();
    location.assign(`#/table/${table}`);
  }

  /** @param {Partial<Seeker>} fields */
  #change(fields) {
    Object.assign(this, fields);
    this.#changes.dispatchEvent(new Event('change'));
  }
}
