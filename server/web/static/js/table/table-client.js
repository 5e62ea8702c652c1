// A stay at one table: hears every update once and in order, and has every action applied once,
// however often the connection is cut.

import { gameAt } from '../catalog.js';
import { Refusal } from '../net/connection.js';
import { DiceCheck } from './dice-check.js';
import { nextFrame, ownTurn, stillFrame } from './frames.js';
import { MovesInFlight } from './moves-in-flight.js';
import { recollect } from './recollection.js';

/** @import { Action, Context, Frame, Message, Table, Wording } from '../types.js' */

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
  /** @type {{table: Table, dice: DiceCheck} | null} */
  #known = null;
  /** After a reconnection: the table as it will be once the missed updates are in. @type {Table | null} */
  #awaited = null;
  #entered = false;
  /** Why the latest `join` got no seat. @type {Refusal | undefined} */
  #refusal;
  /** The updates that led to the first frame, while they come in. @type {Wire.Update[] | null} */
  #past = null;
  #moves = new MovesInFlight();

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

  /** What the page has found of the dice so far, once it has the table. */
  get findings() {
    return this.#known?.dice.findings;
  }

  /**
   * @param {Action} action With the step that was on the screen.
   * @returns {Promise<void>} Settles when it is answered, or dropped.
   */
  act(action) {
    const answered = this.#moves.add(action, this.#known ? ownTurn(this.#known.table) : undefined);
    this.#sendNext();
    this.#amend({});
    return answered;
  }

  /** @param {string[]} bots */
  async start(bots) {
    this.#beginAt(await this.connection.ask({ type: 'start', table: this.#id, bots }));
  }

  /** Takes a free seat, or tells the server that the player is back in theirs. */
  async join() {
    await this.#enter((this.#role = 'join'));
    if (this.#refusal) throw this.#refusal;
  }

  async leave() {
    await this.connection.ask({ type: 'leave', table: this.#id });
    this.#known?.dice.giveUpSeat();
  }

  /** Loses a game with stakes by leaving it, and comes back to see the result. */
  async forfeit() {
    await this.leave();
    await this.#enter();
  }

  /**
   * @param {string} type By default, no new seat is taken for someone who has given theirs up.
   * @param {boolean} afresh Whether to forgo the updates that were missed.
   * @returns {Promise<void>}
   */
  #enter(type = this.#known?.table.seat === null ? 'watch' : this.#role, afresh = false) {
    this.#entered = false;
    if (type === 'join') this.#refusal = undefined;
    const table = this.#known?.table;
    // Either field brings the chat too.
    const backlog =
      table && !afresh ? { since: table.seq } : { recent: afresh ? 0 : RECALLED_UPDATES };
    return this.connection.ask({ type, table: this.#id, ...backlog }).then(
      (joined) => {
        this.#entered = true;
        this.#past = table ? null : [];
        if (!table) {
          this.#beginAt(joined);
        } else if (afresh || joined.dice_series !== table.dice_series) {
          this.#beginAt(joined);
          this.#handlers.alarm(RESTORED);
        } else {
          this.#awaited = /** @type {any} */ (joined);
          // The updates that were missed bear the times of the past.
          this.#amend({ epoch: epochOf(joined) });
          this.#resumeIfCaughtUp();
        }
        this.#handlers.entered(joined);
      },
      (refusal) => this.#enterOtherwise(refusal),
    );
  }

  /** @type {(refusal: Refusal) => Promise<void> | void} */
  #enterOtherwise(refusal) {
    if (refusal.code === 'offline') return;
    if (refusal.code === 'bad_since') {
      this.#enter(undefined, true);
    } else if (refusal.code === 'table_full') {
      this.#role = 'watch';
      this.#refusal = refusal;
      return this.#enter();
    } else if (refusal.passing) {
      setTimeout(() => this.#entered || this.#enter(), refusal.retryAfterMs);
    } else {
      this.#handlers.failed(refusal);
    }
  }

  /** @param {any} joined */
  #beginAt(joined) {
    this.#id = joined.table;
    this.#known = {
      table: { ...joined, epoch: epochOf(joined), viewer: this.#player },
      dice: new DiceCheck(joined, this.#player, this.#known?.dice),
    };
    this.#awaited = null;
    this.#moves.clear();
    this.#handlers.frame(stillFrame(this.#known.table));
  }

  #resumeIfCaughtUp() {
    if (!this.#awaited || this.#known?.table.seq !== this.#awaited.seq) return;
    // A restarted server has set new deadlines, which no update tells.
    const { waiting, away, absent, outcome, rematch, ratings, come_by } = this.#awaited;
    const { closes_at, closes_after_ms, cup, host, evening } = this.#awaited;
    this.#awaited = null;
    this.#amend({ waiting, away, absent, outcome, rematch, come_by, closes_at, closes_after_ms });
    this.#amend({ host, evening, ratings: ratings ?? this.#known.table.ratings });
    if (cup) this.#takeCup(cup);
    this.#resend();
  }

  /** @param {number[]} cup */
  #takeCup(cup) {
    const { seat = null, shaken } = this.#known?.table ?? {};
    if (seat === null || !shaken) return;
    this.#known?.dice.shown(seat, cup);
    this.#amend({ cup });
  }

  /** @param {Partial<Table>} fields */
  #amend(fields) {
    if (!this.#known) return;
    this.#known.table = { ...this.#known.table, ...fields, unanswered: this.#moves.actions };
    this.#handlers.frame(stillFrame(this.#known.table));
  }

  /** @param {Message} message */
  #receive(message) {
    const { type, away, absent, host, ratings, evening } = message;
    if (type === 'error') this.#actRefused(message);
    else if (message.table !== this.#id) this.#handlers.aside(message);
    else if (type === 'update') this.#apply(/** @type {any} */ (message));
    else if (type === 'cup' && message.seq <= (this.#known?.table.seq ?? 0))
      this.#takeCup(message.dice);
    else if (type === 'presence') this.#amend({ away, absent, host });
    else if (type === 'running_score') this.#amend({ evening });
    else if (type === 'ratings') this.#amend({ ratings });
    else if (type === 'rematch') this.#amend({ rematch: message.next });
    else this.#handlers.aside(message);
  }

  /** @param {Wire.Update} update */
  #apply(update) {
    if (!this.#known) return;
    const { table, dice } = this.#known;
    const game = gameAt(table) ?? { events: [] };
    if (update.seq <= table.seq) return this.#recall(game, table, update);
    this.#past = null;
    const viewer = this.#role === 'join' ? this.#player : undefined;
    const frame = nextFrame(game, table, update, dice.check(update, table), viewer);
    if (!this.#awaited) frame.table.epoch = epochOf(update);
    this.#known.table = frame.table;
    if (update.cause?.seat === frame.table.seat) this.#moves.spend(update.cause);
    if (frame.table.status === 'over' || frame.table.seat === null) this.#moves.clear();
    this.#sendNext();
    frame.table.unanswered = this.#moves.actions;
    this.#handlers.frame(frame);
    // A rematch or a tournament's game closes by another rule once it is on, which no update tells.
    const begins = table.status === 'open' && update.status === 'playing' && !this.#awaited;
    if (begins && !table.turn_seconds && table.closes_at === undefined) this.#enter();
    this.#resumeIfCaughtUp();
  }

  /**
   * @param {Wording} game
   * @param {Table} table
   * @param {Wire.Update} update One that `table` already reflects.
   */
  #recall(game, table, update) {
    this.#past?.push(update);
    if (!this.#past || update.seq < table.seq) return;
    const frames = recollect(game, table, this.#past);
    const { lastRoll, lastTold, lifted } = frames[frames.length - 1].table;
    this.#past = null;
    this.#handlers.recalled(frames);
    this.#amend({ lastRoll, lastTold, lifted });
  }

  /** @param {Message} error */
  #actRefused(error) {
    if (!this.#moves.stamp || error.re !== this.#moves.stamp.id) return;
    const refusal = new Refusal(error);
    if (refusal.passing) setTimeout(() => this.#resend(), refusal.retryAfterMs);
    else this.#moves.clear();
    this.#amend({});
    // The clock or another tab was quicker, which the screen already shows.
    if (refusal.code !== 'stale_step') this.#handlers.refused(refusal);
  }

  #resend() {
    const { actions, stamp } = this.#moves;
    if (stamp && this.#entered)
      this.connection.send({ type: 'act', table: this.#id, ...actions[0], ...stamp });
  }

  #sendNext() {
    if (!this.#known) return;
    const { table, dice } = this.#known;
    const stamp = this.#moves.stampNext(ownTurn(table), (seat, action) =>
      dice.stamp(seat, action, this.connection.newId()),
    );
    if (stamp) this.#resend();
  }
}
