// A stay at one table: hears every update once and in order, checks every roll, and has every action
// applied once, however often the connection is cut.

import { DiceCheck } from './dice-check.js';
import { Emitter } from './emitter.js';
import { MovesInFlight } from './moves-in-flight.js';
import { closed, Refusal } from './refusal.js';
import { ShareChain } from './share-chain.js';
import { Subscription } from './subscription.js';
import { ownTurn, viewAfter } from './view.js';

/** @import { Connection } from './connection.js' */
/** @import { Verdict } from './fair/verdict.js' */
/** @import { Storage } from './storage.js' */
/** @import { Action, Joined, Message, View } from './view.js' */
/** @import * as Wire from './wire.js' */

/**
 * @typedef {object} Change
 * @property {View} view
 * @property {Wire.Update} [update] If that is its cause, and not a cup or a player's coming, say.
 * @property {Verdict} [verdict] On that update's dice.
 */

/**
 * @typedef {object} Events
 * @property {Change} change
 * @property {string} alarm A proof has failed. If nobody listens, the console is told.
 * @property {{isRestored: boolean}} afresh The view has nothing of the last: at first, at `start`, or
 *   because the server has new dice, and may have gone back.
 * @property {Joined} entered At first, and after each reconnection.
 * @property {Wire.Update[]} recalled The `recent` updates, which led to the first view.
 * @property {Message} message Any other about this table, such as `chat`.
 * @property {Refusal} refused An action was, perhaps only for now.
 * @property {Error} closed
 */

/**
 * @typedef {object} Settings
 * @property {Storage} storage For the player's chain of shares.
 * @property {number} [recent] How many earlier updates to recall.
 * @property {(seats: View['seats'], seat: number) => string} [nameOf] For the verdict's words.
 */

/** @type {NonNullable<Settings['nameOf']>} */
const plainName = (seats, seat) => seats[seat]?.name ?? `Player ${seat + 1}`;

/** @param {string | Action} move */
const asAction = (move) => (typeof move === 'string' ? { action: move } : move);

/** @extends {Emitter<Events>} */
export class Table extends Emitter {
  /** Why it is no longer followed, once it is not. @type {Error | undefined} */
  end;
  #connection;
  #settings;
  #subscription;
  /** @type {View | undefined} */
  #view;
  /** @type {DiceCheck | undefined} */
  #dice;
  #moves = new MovesInFlight();
  /** The `number` of the latest line of chat. */
  #lastLine = 0;

  /**
   * `Hall` makes these. One that is made from an id has no view until its first `change`.
   * @param {Connection} connection
   * @param {string | Joined} table
   * @param {'join' | 'watch'} role
   * @param {Settings} settings
   */
  constructor(connection, table, role, settings) {
    super();
    this.#connection = connection;
    this.#settings = settings;
    this.#subscription = new Subscription(connection, role, settings.recent, {
      view: () => this.#view,
      begin: (joined, isRestored) => this.#begin(joined, isRestored),
      apply: (update) => this.#apply(update),
      amend: (fields) => this.#amend(fields),
      caughtUp: () => this.#resend(),
      entered: (joined) => {
        for (const line of joined.chat ?? [])
          if (line.player !== this.view.viewer) this.#hear(line);
        this.emit('entered', joined);
      },
      recalled: (updates) => this.emit('recalled', updates),
      hear: (message) => this.#hear(message),
      close: (why) => this.close(why),
    });
    this.#subscription.open(table);
  }

  get id() {
    return this.#subscription.id;
  }

  /** The table as it stands. Each change makes a new one. */
  get view() {
    return /** @type {View} */ (this.#view);
  }

  /** What has been found of the dice so far. */
  get findings() {
    return /** @type {DiceCheck} */ (this.#dice).findings;
  }

  /** What the player may do, once they have heard all that bears on it, and no move is on its way. */
  get turn() {
    if (!this.#subscription.isCaughtUp || this.#moves.stamp) return undefined;
    return this.view.shaken && !this.view.cup ? undefined : ownTurn(this.view);
  }

  /**
   * Makes a move once, whatever becomes of the connection. Several may be on their way.
   * @param {string | Action} move
   * @returns {Promise<Wire.Update>} Rejected with a `Refusal`: `stale_step` if the clock was quicker.
   */
  act(move) {
    if (this.end) return Promise.reject(this.end);
    const answered = this.#moves.add(asAction(move), this.#view && ownTurn(this.#view));
    this.#sendNext();
    if (this.#moves.actions.length > 0) this.#amend({});
    return answered;
  }

  /**
   * Plays to the end. It is rejected if a move is illegal, a proof fails or the seat is lost.
   * @param {(view: View, turn: Wire.Turn) => string | Action | void | Promise<string | Action | void>} choose
   *   Gives a move, or nothing to be asked again after the next change.
   * @returns {Promise<Wire.Outcome>}
   */
  async play(choose) {
    for (const { failed } = this.findings; ;) {
      const { view, turn } = this;
      if (this.findings.failed > failed) throw new Error(this.findings.verdict.line);
      if (view.outcome) return view.outcome;
      if (this.end) throw this.end;
      if (view.seat === null)
        throw new Refusal({ code: 'not_seated', message: 'you have no seat' });
      const move = turn && (await choose(view, turn));
      const isRestored = () => this.view.dice_series !== view.dice_series;
      if (move && !isRestored()) {
        await this.act({ ...asAction(move), step: turn.step }).catch((why) => {
          if (!['stale_step', 'not_your_turn'].includes(why.code) && !this.view.outcome) throw why;
        });
      }
      const isSame = move ? this.view.seq === view.seq && !isRestored() : this.view === view;
      if (isSame && !this.end) await this.next('change', 'closed');
    }
  }

  /** For `Hall`, when it is told of a seat here. @param {Joined} joined */
  sitDown(joined) {
    this.#subscription.role = 'join';
    this.#subscription.begin(joined);
  }

  /** Starts an open table with those who are there. @param {string[]} bots They sit after the players. */
  async start(bots = []) {
    const joined = await this.#connection.ask({ type: 'start', table: this.id, bots });
    this.#subscription.begin(/** @type {any} */ (joined));
  }

  /** Takes a free seat, or tells the server that the player is back in theirs. */
  join() {
    return this.#subscription.join();
  }

  /**
   * Gives up the seat, which loses a rated game.
   * @param {{stays?: boolean}} how With `stays`, it is still followed, to see the result.
   */
  async leave({ stays } = {}) {
    await this.#connection.ask({ type: 'leave', table: this.id });
    this.#dice?.giveUpSeat();
    return stays ? this.#subscription.enter() : this.close();
  }

  /** Stops following it, and keeps any seat. @param {Error} why */
  close(why = closed()) {
    if (this.end) return;
    this.end = why;
    this.#subscription.close();
    this.#moves.clear(why);
    this.emit('closed', why);
  }

  /**
   * @param {Joined} joined
   * @param {boolean} isRestored
   */
  #begin(joined, isRestored) {
    const viewer = this.#connection.welcome?.player ?? '';
    const shares = new ShareChain(this.#settings.storage, viewer, joined.table);
    this.#view = { ...joined, epoch: joined.at - performance.now(), viewer };
    this.#dice = new DiceCheck(joined, shares, this.#dice);
    this.#lastLine = joined.chat?.at(-1)?.number ?? 0;
    this.#moves.clear();
    this.emit('afresh', { isRestored });
    this.#amend({});
  }

  /** @param {Partial<View>} fields */
  #amend({ cup, ...fields }) {
    if (!this.#view) return;
    const { seat, shaken } = this.#view;
    const shown = cup && shaken && seat !== null ? { cup } : {};
    if (shown.cup) this.#dice?.shown(Number(seat), shown.cup);
    this.#view = { ...this.#view, ...fields, ...shown, unanswered: this.#moves.actions };
    this.emit('change', { view: this.#view });
  }

  /** @param {Wire.Update} update */
  #apply(update) {
    const { nameOf = plainName } = this.#settings;
    const before = this.view;
    const dice = /** @type {DiceCheck} */ (this.#dice);
    const verdict = dice.check(update, before, (seat) => nameOf(before.seats, seat));
    const view = viewAfter(
      before,
      update,
      this.#subscription.role === 'join' ? before.viewer : undefined,
    );
    // The updates that were missed bear the times of the past.
    if (this.#subscription.isCaughtUp) view.epoch = Number(update.at) - performance.now();
    this.#view = view;
    if (update.cause?.seat === view.seat) this.#moves.spend(update);
    if (view.status === 'over' || view.seat === null) this.#moves.clear();
    this.#sendNext();
    view.unanswered = this.#moves.actions;
    this.emit('change', { view, update, verdict });
    const alarm = `A proof failed at ${this.id}: ${verdict.problem}. Do not trust this server’s dice.`;
    if (verdict.mark === 'failed' && !this.emit('alarm', alarm)) console.error(alarm);
  }

  /** @param {Message} message About this table, or an error. */
  #hear(message) {
    const { type, away, absent, host, ratings, evening } = message;
    if (type === 'error') this.#actRefused(message);
    else if (type === 'cup' && message.seq <= this.view.seq) this.#amend({ cup: message.dice });
    else if (type === 'presence') this.#amend({ away, absent, host });
    else if (type === 'running_score') this.#amend({ evening });
    else if (type === 'ratings') this.#amend({ ratings });
    else if (type === 'rematch') this.#amend({ rematch: message.next });
    else if (type !== 'chat') this.emit('message', message);
    else if (message.number > this.#lastLine) {
      this.#lastLine = message.number;
      this.emit('message', message);
    }
  }

  /** @param {Message} error */
  #actRefused(error) {
    if (!this.#moves.stamp || error.re !== this.#moves.stamp.id) return;
    const refusal = new Refusal(error);
    if (refusal.passing) setTimeout(() => this.#resend(), refusal.retryAfterMs);
    else this.#moves.clear(refusal);
    this.#amend({});
    this.emit('refused', refusal);
  }

  #resend() {
    const { actions, stamp } = this.#moves;
    if (stamp && this.#subscription.isCaughtUp)
      this.#connection.send({ type: 'act', table: this.id, ...actions[0], ...stamp });
  }

  #sendNext() {
    const dice = this.#dice;
    if (!dice) return;
    const stamp = this.#moves.stampNext(ownTurn(this.view), (seat, action) =>
      dice.stamp(seat, action, this.#connection.newId()),
    );
    if (stamp) this.#resend();
  }
}
