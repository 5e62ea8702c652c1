// The verdict on a whole game's dice. The twin of kit/proofs/game_verdict.cpp.

import { isProved, isUnsteered } from './verdict.js';

/** @import { Names, Verdict } from './verdict.js' */

/** @type {(count: number, noun: string) => string} */
export const countOf = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;

export class GameVerdict {
  proved = 0;
  unsteered = 0;
  failed = 0;
  /**
   * By seat and name. `safe` counts the rolls about which they have no doubt.
   * @type {Map<string, {seat: number, name: string, safe: number, unopened: number}>}
   */
  #players = new Map();

  /**
   * @param {Verdict} verdict
   * @param {Names} nameOf From before the update, when one who leaves in it still sat.
   */
  add(verdict, nameOf) {
    if (isProved(verdict)) this.proved++;
    if (isUnsteered(verdict)) this.unsteered++;
    if (verdict.mark === 'failed') this.failed++;
    for (const { seat, doubt } of verdict.players)
      this.#playerAt(seat, nameOf(seat)).safe += doubt === 'none' ? 1 : 0;
    for (const seat of verdict.unopened) this.#playerAt(seat, nameOf(seat)).unopened++;
  }

  /** A sentence for the game, and for each player one that follows their name. */
  words() {
    const match = this.proved === 1 ? 'matches its proof' : 'match their proofs';
    const players = [...this.#players.values()].sort((one, other) => one.seat - other.seat);
    return {
      game: `${countOf(this.proved, 'roll')} ${match}, and no one could steer ${this.unsteered}.`,
      players: players.map(({ seat, name, safe, unopened }) => {
        const seals = unopened === 0 ? 'no seal' : countOf(unopened, 'seal');
        const record = `can rule out steering in ${countOf(safe, 'roll')}, and left ${seals} unopened.`;
        return { seat, name, record };
      }),
    };
  }

  /**
   * @param {number} seat
   * @param {string} name
   */
  #playerAt(seat, name) {
    const key = `${seat} ${name}`;
    const player = this.#players.get(key) ?? { seat, name, safe: 0, unopened: 0 };
    this.#players.set(key, player);
    return player;
  }
}
