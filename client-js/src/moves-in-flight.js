// The player's actions that the server has not answered. They go one at a time, in order.

import { Refusal } from './refusal.js';

/** @import { Action } from './view.js' */
/** @import * as Wire from './wire.js' */

/** What an action is sent with, every time. @typedef {{id: number, entropy?: string, seal?: string}} Stamp */

const MOST = 16;

const stale = () => new Refusal({ code: 'stale_step', message: 'that position has passed' });

export class MovesInFlight {
  /** @type {{action: Action, resolve: (update: Wire.Update) => void, reject: (why: unknown) => void}[]} */
  #moves = [];
  /** What the first move was sent with, and is sent with again. @type {Stamp | null} */
  stamp = null;

  get actions() {
    return this.#moves.map(({ action }) => action);
  }

  /**
   * @param {Action} action
   * @param {Wire.Turn | undefined} turn
   * @returns {Promise<Wire.Update>}
   */
  add(action, turn) {
    if (!turn)
      return Promise.reject(new Refusal({ code: 'not_your_turn', message: 'it is not your turn' }));
    const step = turn.step + this.#moves.length;
    if (this.#moves.length === MOST || (action.step ?? step) !== step)
      return Promise.reject(stale());
    return new Promise((resolve, reject) =>
      this.#moves.push({ action: { ...action, step }, resolve, reject }),
    );
  }

  /**
   * Stamps the first move, unless it is on its way already or no longer allowed.
   * @param {Wire.Turn | undefined} turn
   * @param {(seat: number, action: string) => Stamp} newStamp
   */
  stampNext(turn, newStamp) {
    const [next] = this.actions;
    if (!next || this.stamp) return null;
    try {
      if (!turn) throw stale();
      const message = `${next.action} is not allowed now; you may: ${turn.actions.join(', ')}`;
      if (!turn.actions.includes(next.action))
        throw new Refusal({ code: 'illegal_action', message });
      this.stamp = newStamp(turn.seat, next.action);
    } catch (why) {
      this.clear(why);
    }
    return this.stamp;
  }

  /**
   * If the step went to another tab or to the clock, the moves behind it have lost their meaning.
   * @param {Wire.Update} update One that the player's seat has caused.
   */
  spend(update) {
    if (update.cause?.step !== this.actions[0]?.step) return;
    if (update.cause?.id !== this.stamp?.id) return this.clear();
    this.stamp = null;
    this.#moves.shift()?.resolve(update);
  }

  /** @param {unknown} [why] */
  clear(why) {
    this.stamp = null;
    for (const { reject } of this.#moves.splice(0)) reject(why ?? stale());
  }
}
