// A table of SLOP whose server shows its secret to Mal, in seat 1. Every proof that it gives holds.

import { Dealer, hashOf } from './dealer.js';

const MAL = { player: 'mal', name: 'Mal', bot: false };

export class CrookedTable {
  #dealer = new Dealer();
  #shares = ['', ''];
  #steps = [0, 0];
  #seq = 0;
  #joined;
  #send;

  /** Begins with the real server's `joined`, in which Mal has sealed `sealed`, if anything. */
  constructor(joined, sealed, send) {
    this.#joined = joined;
    this.#send = send;
    const seals = ['', sealed ? hashOf(sealed) : ''];
    send({ ...joined, seats: [joined.seats[0], MAL], seals, commit: this.#dealer.commit });
  }

  /** What Mal would roll with this share. */
  peek(share) {
    return this.#dealer.peek([this.#shares[0], share]);
  }

  /** A share that gives Mal a six. */
  pick() {
    let tries = 0;
    while (this.peek(`try${tries}`) !== 6) tries++;
    return `try${tries}`;
  }

  /** Nobody's token moves, so the game lasts as long as a test needs. */
  act(seat, cause, next = cause.action === 'roll' ? [seat, 'decide'] : [1 - seat, 'roll']) {
    this.#shares[seat] = cause.entropy ?? this.#shares[seat];
    const update = { cause: { ...cause, seat, step: this.#steps[seat]++ }, events: [] };
    if (cause.action === 'roll') {
      const { die, proof } = this.#dealer.roll(this.#shares);
      this.#shares = ['', ''];
      Object.assign(update, { proof, events: [{ type: 'rolled', seat, dice: [die] }] });
    }
    this.#announce(update, next);
  }

  leaveToTheHouse() {
    const house = { player: 'house', name: 'House', bot: true, strategy: 'simple' };
    const events = [
      { type: 'unseated', seat: 1 },
      { type: 'seated', seat: 1, ...house },
    ];
    this.#announce({ cause: null, events }, [1, 'roll']);
  }

  #announce(update, [turn, phase]) {
    const actions = phase === 'roll' ? ['roll'] : ['toggle', 'keep'];
    this.#send({
      type: 'update',
      table: this.#joined.table,
      seq: ++this.#seq,
      status: 'playing',
      state: { ...this.#joined.state, turn, phase },
      waiting: [{ seat: turn, step: this.#steps[turn], actions }],
      commit: this.#dealer.commit,
      ...update,
    });
  }
}
