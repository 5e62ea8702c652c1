// The verdict on a whole game's dice. The twin of kit/proofs/game_verdict.cpp.

import { isOfFirstRounds, textOf } from './verdict.js';

/** @import { Names, Verdict } from './verdict.js' */

/** @type {(count: number, noun: string) => string} */
export const countOf = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;

export class GameVerdict {
  failed = 0;
  #proved = 0;
  #unchosen = 0;
  /** Those of the first rounds. */
  #early = 0;
  /** By the reason. @type {Map<string, number>} */
  #doubted = new Map();

  /**
   * @param {Verdict} verdict
   * @param {Names} nameOf From before the update, when one who leaves in it still sat.
   */
  add({ mark, reason }, nameOf) {
    if (mark === 'failed') this.failed++;
    if (mark === 'failed' || !mark) return;
    this.#proved++;
    if (isOfFirstRounds(reason)) this.#early++;
    const text = textOf(reason, nameOf);
    if (text) this.#doubted.set(text, (this.#doubted.get(text) ?? 0) + 1);
    else this.#unchosen++;
  }

  get line() {
    const [proved, unchosen, early] = [this.#proved, this.#unchosen, this.#early];
    if (this.failed > 0) return `${countOf(this.failed, 'proof')} FAILED. Do not trust these dice.`;
    if (proved === 0) return 'No dice were rolled.';
    const match =
      proved === 1 ? 'The one roll matches its proof' : `All ${proved} rolls match their proofs`;
    if (unchosen === 0) return `${match}.`;
    if (unchosen + early < proved)
      return `${match}, and nobody could have chosen ${unchosen} of them.`;
    const when = early === 0 ? '' : 'after the first rounds ';
    return `${match}, and ${when}nobody could have chosen ${proved === 1 ? 'it' : 'one'}.`;
  }

  /** A line for each reason why some rolls are only committed. */
  get details() {
    return [...this.#doubted].map(
      ([text, count]) => `${countOf(count, 'roll')} only committed: ${text}.`,
    );
  }
}
