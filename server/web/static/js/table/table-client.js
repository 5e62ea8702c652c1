// Turns the library's stay at a table into frames.

import { gameAt } from '../catalog.js';
import { NO_VERDICT, Table as Stay } from '../dicehall.js';
import { keptInTheBrowser } from '../net/storage.js';
import { frameOf, stillFrame } from './frames.js';
import { nameOf } from './narration.js';
import { recollect } from './recollection.js';

/** @import { Refusal } from '../dicehall.js' */
/** @import { Action, Context, Frame, Message, Table } from '../types.js' */

/**
 * @typedef {object} Handlers
 * @property {(frame: Frame) => void} frame
 * @property {(frames: Frame[]) => void} recalled What happened before the first frame.
 * @property {(joined: Message) => void} entered At first, and after each reconnection.
 * @property {(message: Message) => void} aside Such as chat, and the messages of other tables.
 * @property {(text: string) => void} alarm
 * @property {(refusal: Refusal) => void} refused A request was, and play goes on.
 * @property {(cause: Error) => void} failed The table cannot be entered.
 */

const RECALLED_UPDATES = 40;
const RESTORED =
  'The server has new dice and may have gone back in this game, as after a restore or time off.';

/** @param {Table} table */
const wordingAt = (table) => gameAt(table) ?? { events: [] };

export class TableClient extends Stay {
  /**
   * @param {Context} context
   * @param {string} id
   * @param {'join' | 'watch'} role
   * @param {Handlers} handlers
   */
  constructor(context, id, role, handlers) {
    const connection = context.connect({
      message: (message) => message.type === 'error' || handlers.aside(message),
    });
    super(connection, id, role, { storage: keptInTheBrowser, recent: RECALLED_UPDATES, nameOf });
    this.connection = connection;

    /** @type {Table} */
    let shown;
    const show = (/** @type {Frame} */ frame) => {
      shown = frame.table;
      handlers.frame(frame);
    };
    this.on('afresh', ({ isRestored }) => {
      show(stillFrame(this.view));
      if (isRestored) handlers.alarm(RESTORED);
    });
    this.on('change', ({ view, update, verdict = NO_VERDICT }) => {
      const table = { ...shown, ...view };
      show(update ? frameOf(wordingAt(table), shown, table, update, verdict) : stillFrame(table));
    });
    this.on('recalled', (updates) => {
      const frames = recollect(wordingAt(shown), shown, updates);
      const { lastRoll, lastTold, lifted } = frames[frames.length - 1].table;
      handlers.recalled(frames);
      show(stillFrame({ ...shown, lastRoll, lastTold, lifted }));
    });
    this.on('entered', handlers.entered);
    // A frame raises the alarm for its own roll, once that is on show.
    this.on('alarm', () => {});
    // If the clock or another tab was quicker, the screen shows that already.
    this.on('refused', (refusal) => refusal.code === 'stale_step' || handlers.refused(refusal));
    this.on(
      'closed',
      (why) =>
        connection.end || /** @type {Refusal} */ (why).code === 'closed' || handlers.failed(why),
    );
  }

  /**
   * @param {Action} action With the step that was on the screen.
   * @returns Settles when it is answered, or dropped.
   */
  attempt(action) {
    return this.act(action).catch(() => {});
  }
}
