// Plays a case's tricks on a whole client, from between it and a real server's table of Pig.

import { Dealer } from './dealer.js';

const MAL = { player: 'mal', name: 'Mal', bot: false };

export class CrookedTable {
  #example;
  #dealer;
  #joined;
  #tell;
  #seq = 0;
  #steps = [0, 0];
  #rolled = () => {};

  constructor(example) {
    this.#example = example;
    this.#dealer = new Dealer(example);
  }

  /** Takes the real server's `joined`. Nobody scores, so the game lasts as long as the case. */
  begin(joined, tell) {
    [this.#joined, this.#tell] = [joined, tell];
    tell({ ...joined, ...this.#dealer.joined(), seats: [joined.seats[0], MAL] });
  }

  /** Takes the client's `act`. */
  hear(request) {
    this.#rolled(request);
  }

  /**
   * `roll` makes the client roll. `told` is called after each update, with the pot that the client must
   * then show, unless it waits for its cup, and the mark that the update must get, if any.
   */
  async play(roll, told) {
    const { table, state } = this.#joined;
    for (const step of this.#example.steps) {
      if (step.send) {
        const [{ id, entropy }] = await Promise.all([
          new Promise((resolve) => (this.#rolled = resolve)),
          roll(),
        ]);
        this.#dealer.send(step.send, id, entropy);
      } else if (step.cup) {
        this.#tell({ type: 'cup', table, seq: this.#seq, dice: this.#dealer.cup(step.cup) });
      } else {
        const update = this.#dealer.update(step);
        if (update.cause) update.cause.step = this.#steps[step.seat]++;
        const waiting = [{ seat: 0, step: this.#steps[0], actions: ['roll'] }];
        const pot = ++this.#seq;
        this.#tell({
          ...update,
          type: 'update',
          table,
          seq: pot,
          state: { ...state, pot },
          waiting,
        });
        await told(
          step.throws === 'shaken' ? null : pot,
          step.expect && (/^(verified|failed)/.exec(step.expect)?.[0] ?? 'committed'),
        );
      }
    }
  }
}
