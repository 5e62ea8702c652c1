// The player's actions that the server has not answered. They go one at a time, in order.

/** @import { Action, Stamp } from '../types.js' */

const MOST = 16;

export class MovesInFlight {
  /** @type {{action: Action, settle: () => void}[]} */
  #moves = [];
  /** What the first move was sent with, and is sent with again. @type {Stamp | null} */
  stamp = null;

  get actions() {
    return this.#moves.map(({ action }) => action);
  }

  /**
   * Drops an action whose step is not the next, since its position has passed.
   * @param {Action} action
   * @param {Wire.Turn | undefined} turn
   * @returns {Promise<void>} Settles when it is answered or dropped.
   */
  add(action, turn) {
    const ahead = this.#moves.length;
    if (!turn || ahead === MOST || action.step !== turn.step + ahead) return Promise.resolve();
    return new Promise((settle) => this.#moves.push({ action, settle }));
  }

  /**
   * Stamps the first move, unless it is on its way already or no longer allowed.
   * @param {Wire.Turn | undefined} turn
   * @param {(seat: number, action: string) => Stamp} newStamp
   */
  stampNext(turn, newStamp) {
    const [next] = this.actions;
    if (!next || this.stamp) return null;
    if (turn?.actions.includes(next.action)) this.stamp = newStamp(turn.seat, next.action);
    else this.clear();
    return this.stamp;
  }

  /**
   * If the step went to another tab or to the clock, the moves behind it have lost their meaning.
   * @param {{step: number, id?: number}} cause Of an update, from the player's seat.
   */
  spend({ step, id }) {
    if (step !== this.actions[0]?.step) return;
    if (id !== this.stamp?.id) return this.clear();
    this.stamp = null;
    this.#moves.shift()?.settle();
  }

  clear() {
    this.stamp = null;
    for (const { settle } of this.#moves.splice(0)) settle();
  }
}
