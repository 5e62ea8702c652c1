// A stay at one table: hears every update once and in order, and has every action applied once,
// however often the connection is cut.

import { games } from '../catalog.js';
import { ProofChecker } from '../fair/proof-checker.js';
import { randomText, Refusal } from '../net/connection.js';
import { nextFrame, ownTurn, stillFrame } from './frames.js';

/** @import { Action, Context, Frame, Message, Table, Update } from '../types.js' */

/**
 * @typedef {object} Handlers
 * @property {(frame: Frame) => void} frame
 * @property {(message: Message) => void} aside The table's other messages, such as chat.
 * @property {(text: string) => void} alarm
 * @property {(refusal: Refusal) => void} refused A request was, and play goes on.
 * @property {(cause: Error) => void} failed The table cannot be entered.
 */

const MOST_QUEUED = 16;
const RESTORED =
  'The server has new dice and may have gone back in this game, as after a restore from a backup.';

/**
 * Ties the server's clock to the page's monotonic one, as a message arrives.
 * @param {Record<string, any>} message
 */
const epochOf = ({ at }) => at - performance.now();

export class TableClient {
  #id;
  #role;
  #handlers;
  #player = '';
  /** @type {{table: Table, checker: ProofChecker} | null} */
  #known = null;
  /** After a reconnection: the table as it will be once the missed updates are in. @type {Table | null} */
  #awaited = null;
  #entered = false;
  /** @type {Action[]} */
  #queue = [];
  /** The `act` that was sent and has not been answered. @type {Message | null} */
  #pending = null;

  /**
   * @param {Context} context
   * @param {string} id
   * @param {'join' | 'watch'} role
   * @param {Handlers} handlers
   */
  constructor(context, id, role, handlers) {
    this.#id = id;
    this.#role = role;
    this.#handlers = handlers;
    this.connection = context.connect({
      online: ({ player }) => {
        this.#player = player;
        this.#enter();
      },
      message: (message) => this.#receive(message),
    });
  }

  /**
   * Actions go one at a time. One that is no longer allowed when its time comes is dropped.
   * @param {Action} action
   */
  act(action) {
    if (this.#queue.length < MOST_QUEUED) this.#queue.push(action);
    this.#sendNext();
  }

  /** @param {string[]} bots */
  start(bots) {
    this.connection
      .ask({ type: 'start', table: this.#id, bots })
      .then((joined) => this.#beginAt(joined), this.#handlers.refused);
  }

  /** Loses a rated game by leaving it, and comes back to see the result. */
  async forfeit() {
    await this.connection.ask({ type: 'leave', table: this.#id });
    this.#enter();
  }

  /** @param {boolean} afresh Whether to forgo the updates that were missed. */
  #enter(afresh = false) {
    this.#entered = false;
    const table = this.#known?.table;
    // Joining again would take a new seat for someone who has given theirs up.
    const type = table?.seat === null ? 'watch' : this.#role;
    this.connection.ask({ type, table: this.#id, since: afresh ? undefined : table?.seq }).then(
      (joined) => {
        this.#entered = true;
        if (!table) return this.#beginAt(joined);
        if (afresh || (joined.dice_series ?? table.dice_series) !== table.dice_series) {
          this.#beginAt(joined);
          return this.#handlers.alarm(RESTORED);
        }
        this.#awaited = /** @type {any} */ (joined);
        // The updates that were missed bear the times of the past.
        this.#amend({ epoch: epochOf(joined) });
        this.#resumeIfCaughtUp();
      },
      (refusal) => this.#enterOtherwise(refusal),
    );
  }

  /** @param {Refusal} refusal */
  #enterOtherwise(refusal) {
    if (refusal.code === 'offline') return;
    if (refusal.code === 'bad_since') {
      this.#enter(true);
    } else if (refusal.code === 'table_full') {
      this.#role = 'watch';
      this.#enter();
    } else if (refusal.code === 'unavailable') {
      setTimeout(() => this.#entered || this.#enter(), refusal.retryAfterMs);
    } else {
      this.#handlers.failed(refusal);
    }
  }

  /** @param {any} joined */
  #beginAt(joined) {
    this.#id = joined.table;
    this.#known = {
      table: { ...joined, epoch: epochOf(joined) },
      checker: new ProofChecker(joined),
    };
    this.#awaited = this.#pending = null;
    this.#queue = [];
    this.#handlers.frame(stillFrame(this.#known.table));
  }

  #resumeIfCaughtUp() {
    if (!this.#awaited || this.#known?.table.seq !== this.#awaited.seq) return;
    // A restarted server has set new deadlines, which no update tells.
    const { waiting, away, outcome, ratings } = this.#awaited;
    this.#awaited = null;
    this.#amend({ waiting, away, outcome, ratings: ratings ?? this.#known.table.ratings });
    this.#resend();
  }

  /** @param {Partial<Table>} fields */
  #amend(fields) {
    if (!this.#known) return;
    this.#known.table = { ...this.#known.table, ...fields };
    this.#handlers.frame(stillFrame(this.#known.table));
  }

  /** @param {Message} message */
  #receive(message) {
    if (message.type === 'update') this.#apply(/** @type {any} */ (message));
    else if (message.type === 'presence') this.#amend({ away: message.away });
    else if (message.type === 'ratings') this.#amend({ ratings: message.ratings });
    else if (message.type !== 'error') this.#handlers.aside(message);
    else if (this.#pending && message.re === this.#pending.id)
      this.#actRefused(new Refusal(message));
    this.#sendNext();
  }

  /** @param {Update} update */
  #apply(update) {
    if (!this.#known || update.seq <= this.#known.table.seq) return;
    const viewer = this.#role === 'join' ? this.#player : undefined;
    const { table, checker } = this.#known;
    const frame = nextFrame(games.get(table.game)?.events ?? [], table, update, checker, viewer);
    if (update.at && !this.#awaited) frame.table.epoch = epochOf(update);
    this.#known.table = frame.table;
    // Its step is spent, whether on this action, on another tab's or by the clock.
    if (update.cause?.seat === frame.table.seat && update.cause.step === this.#pending?.step) {
      this.#pending = null;
    }
    this.#handlers.frame(frame);
    this.#resumeIfCaughtUp();
  }

  /** @param {Refusal} refusal */
  #actRefused(refusal) {
    if (refusal.passing) {
      setTimeout(() => this.#resend(), refusal.retryAfterMs);
    } else {
      this.#pending = null;
      this.#queue = [];
    }
    this.#handlers.refused(refusal);
  }

  #resend() {
    if (this.#pending && this.#entered) this.connection.send(this.#pending);
  }

  #sendNext() {
    while (this.#known && !this.#pending && this.#queue.length > 0) {
      const [action] = this.#queue.splice(0, 1);
      const turn = ownTurn(this.#known.table);
      if (!turn?.actions.includes(action.action) || (action.step ?? turn.step) !== turn.step)
        continue;
      const [id, entropy] = [this.connection.newId(), randomText()];
      this.#known.checker.sent({ seat: turn.seat, id, entropy });
      this.#pending = { type: 'act', table: this.#id, ...action, step: turn.step, id, entropy };
      this.#resend();
    }
  }
}
