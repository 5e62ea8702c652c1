// Waits in the queue for a rated game, on a connection that outlives the screens.

import { Connection } from './connection.js';

/** @import { Message } from '../types.js' */
/** @import { Caller } from './connection.js' */

const REPLACED = 'you are now looking in another tab or on another device, so this one has stopped';

export class Seeker {
  /** The `queue` request, while the player waits. @type {Message | null} */
  wish = null;
  /** @type {number | undefined} */
  rating;
  /** Why the last wait has ended without a match. @type {{message: string} | undefined} */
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
    /** @type {string[] | undefined} */
    let tablesBefore;
    const connection = new Connection(
      { ...this.#caller, signal },
      {
        // A lost connection leaves the queue, unless it was matched just before.
        online: ({ tables }) => {
          const match = tables.find(
            (/** @type {string} */ id) => tablesBefore?.includes(id) === false,
          );
          tablesBefore = tables;
          if (match) return this.#matched(match);
          connection.ask(wish).then(
            ({ rating }) => this.#change({ rating }),
            (refusal) => refusal.code === 'offline' || this.stop(refusal),
          );
        },
        message: ({ type, table, reason }) => {
          if (type === 'joined') this.#matched(table);
          if (type === 'unqueued' && reason === 'replaced') this.stop({ message: REPLACED });
        },
      },
    );
    this.#change({});
  }

  /** Closing the connection leaves the queue. @param {{message: string}} [trouble] */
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
