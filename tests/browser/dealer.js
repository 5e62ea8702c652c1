// The dice of a server that a test plays, worked out with none of the page's code.

import { createHash, createHmac, randomBytes } from 'node:crypto';

export const hashOf = (data) => createHash('sha256').update(data).digest('hex');

export class Dealer {
  #secret = randomBytes(32);

  get commit() {
    return hashOf(this.#secret);
  }

  rekey() {
    this.#secret = randomBytes(32);
  }

  /** The die that these shares would give. */
  peek(shares) {
    const block = createHmac('sha256', this.#secret).update(`dicehall/1:0:${shares}`).digest();
    return (block.find((byte) => byte < 252) % 6) + 1;
  }

  roll(shares) {
    const proof = { secret: this.#secret.toString('hex'), entropy: [...shares] };
    const die = this.peek(shares);
    this.rekey();
    return { die, proof };
  }
}
