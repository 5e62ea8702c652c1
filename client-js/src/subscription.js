// Enters a table, and again after each reconnection, so that no update is missed or heard twice.

/** @import { Connection } from './connection.js' */
/** @import { Refusal } from './refusal.js' */
/** @import { Joined, Message, View } from './view.js' */
/** @import * as Wire from './wire.js' */

/**
 * @typedef {object} Follower
 * @property {() => View | undefined} view
 * @property {(joined: Joined, isRestored: boolean) => void} begin
 * @property {(update: Wire.Update) => void} apply
 * @property {(fields: Partial<View>) => void} amend
 * @property {() => void} caughtUp
 * @property {(joined: Joined) => void} entered
 * @property {(updates: Wire.Update[]) => void} recalled
 * @property {(message: Message) => void} hear Any other about the table, and every error.
 * @property {(why: Error) => void} close
 */

export class Subscription {
  id = '';
  #connection;
  #recent;
  #follower;
  #removers;
  #entered = false;
  /** After a reconnection: the table as it will be once the missed updates are in. @type {Joined | null} */
  #awaited = null;
  /** Why the latest `join` got no seat. @type {Refusal | undefined} */
  #refusal;
  /** The updates that led to the first view, while they come in. @type {Wire.Update[] | null} */
  #past = null;

  /**
   * @param {Connection} connection
   * @param {'join' | 'watch'} role It becomes `watch` at a table that is full.
   * @param {number | undefined} recent
   * @param {Follower} follower
   */
  constructor(connection, role, recent, follower) {
    this.role = role;
    this.#connection = connection;
    this.#recent = recent ?? 0;
    this.#follower = follower;
    this.#removers = [
      connection.on('online', () => this.enter()),
      connection.on('message', (message) => this.#receive(message)),
      connection.on('closed', follower.close),
    ];
  }

  get isCaughtUp() {
    return this.#entered && !this.#awaited;
  }

  /** @param {string | Joined} table Its id, or the answer that has come already. */
  open(table) {
    if (typeof table !== 'string') return this.begin(table);
    this.id = table;
    if (this.#connection.isOnline) this.enter();
  }

  close() {
    for (const remove of this.#removers.splice(0)) remove();
  }

  /** @param {Joined} joined */
  begin(joined, isRestored = false) {
    this.id = joined.table;
    this.#entered = true;
    this.#awaited = null;
    this.#follower.begin(joined, isRestored);
  }

  async join() {
    await this.enter((this.role = 'join'));
    if (this.#refusal) throw this.#refusal;
  }

  /**
   * @param {string} type By default, no new seat is taken for someone who has given theirs up.
   * @param {boolean} afresh Whether to forgo the updates that were missed.
   * @returns {Promise<void>}
   */
  async enter(type = this.#follower.view()?.seat === null ? 'watch' : this.role, afresh = false) {
    if (this.#removers.length === 0) return;
    this.#entered = false;
    if (type === 'join') this.#refusal = undefined;
    const view = this.#follower.view();
    // Either field brings the chat too.
    const backlog = view && !afresh ? { since: view.seq } : { recent: afresh ? 0 : this.#recent };
    return this.#connection.ask({ type, table: this.id, ...backlog }).then(
      (/** @type {any} */ joined) => {
        this.#past = view ? null : [];
        if (!view || afresh || joined.dice_series !== view.dice_series) {
          this.begin(joined, view !== undefined);
        } else {
          this.#entered = true;
          this.#awaited = joined;
          this.#follower.amend({ epoch: joined.at - performance.now() });
          this.#resumeIfCaughtUp();
        }
        this.#follower.entered(joined);
      },
      (refusal) => this.#enterOtherwise(refusal),
    );
  }

  /** @type {(refusal: Refusal) => Promise<void> | void} */
  #enterOtherwise(refusal) {
    if (refusal.code === 'offline') return;
    if (refusal.code === 'bad_since') {
      this.enter(undefined, true);
    } else if (refusal.code === 'table_full') {
      this.role = 'watch';
      this.#refusal = refusal;
      return this.enter();
    } else if (refusal.passing) {
      setTimeout(() => this.#entered || this.enter(), refusal.retryAfterMs);
    } else {
      this.#follower.close(refusal);
    }
  }

  #resumeIfCaughtUp() {
    const view = this.#follower.view();
    if (!this.#awaited || view?.seq !== this.#awaited.seq) return;
    // A restarted server has set new deadlines, which no update tells.
    const { waiting, away, absent, outcome, rematch, come_by, closes_at } = this.#awaited;
    const { closes_after_ms, cup, host, evening, ratings = view.ratings } = this.#awaited;
    this.#awaited = null;
    this.#follower.amend({
      ...{ waiting, away, absent, outcome, rematch, come_by, closes_at },
      ...{ closes_after_ms, cup, host, evening, ratings },
    });
    this.#follower.caughtUp();
  }

  /** @param {Message} message */
  #receive(message) {
    const view = this.#follower.view();
    if (!view || (message.table !== this.id && message.type !== 'error')) return;
    // The catch-up has waited too long for its turn.
    if (this.#awaited && message.code === 'rate_limited' && message.re === undefined)
      setTimeout(() => this.#awaited && this.enter(), message.retry_after_ms);
    if (message.type !== 'update') return this.#follower.hear(message);
    const update = /** @type {Wire.Update} */ (message);
    if (update.seq <= view.seq) return this.#recall(update, view);
    this.#past = null;
    // Whoever takes a seat or starts the game is told so by `joined`, and not by its update.
    if (update.seq > view.seq + 1) return this.#entered && this.enter();
    const begins = view.status === 'open' && update.status === 'playing' && !this.#awaited;
    this.#follower.apply(update);
    // A rematch or a tournament's game closes by another rule once it is on, which no update tells.
    if (begins && !view.turn_seconds && view.closes_at === undefined) this.enter();
    this.#resumeIfCaughtUp();
  }

  /**
   * @param {Wire.Update} update One that `view` already reflects.
   * @param {View} view
   */
  #recall(update, view) {
    const past = this.#past;
    past?.push(update);
    if (!past || update.seq < view.seq) return;
    this.#past = null;
    this.#follower.recalled(past);
  }
}
