// Plays the server of one case, with none of the page's code. README.md gives the form.

import { createHash, createHmac, randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';

export const cases = JSON.parse(readFileSync(new URL('cases.json', import.meta.url), 'utf8'));

const bytes = (hex) => Buffer.from(hex, 'hex');
const hashOf = (data) => createHash('sha256').update(data).digest('hex');
const hmac = (key, text) => createHmac('sha256', bytes(key)).update(text).digest('hex');
const anyHash = () => randomBytes(32).toString('hex');
const facesOf = ({ secret, entropy }, sides = 6) =>
  [...bytes(hmac(secret, `dicehall/1:0:${entropy}`))]
    .filter((byte) => byte < 256 - (256 % sides))
    .map((byte) => (byte % sides) + 1);

export class Dealer {
  /** The latest that the viewer has sent. */
  sent = {};
  #example;
  #links;
  #next;
  #hidden;
  #head;
  #shares;
  #known = new Map();

  constructor(example) {
    this.#example = example;
    this.#shares = example.seats.map(() => '');
  }

  /** A whole client sends shares of its own, which then go by the case's names. */
  send(name, id, entropy = this.#share(name)) {
    this.#known.set(name, entropy);
    return (this.sent = { id, entropy });
  }

  joined() {
    const { seats, seals = [], capitals, late, chainless, cup } = this.#example;
    let chain = this.#beginChain();
    if (late) chain = this.#throw().link;
    if (cup) this.#hidden = this.#throw();
    const { secret, entropy } = this.#hidden ?? {};
    const hashes = seats.map((_, seat) => this.#share(seals[seat] ?? ''));
    return {
      practice: false,
      seat: 0,
      seats: seats.map((kind) => kind && (kind === 'house' ? { strategy: 's' } : {})),
      seals: capitals ? hashes.map((seal) => seal.toUpperCase()) : hashes,
      entropy: [...this.#shares],
      rolls: late ? 1 : 0,
      commit: hashOf(bytes(this.#next.secret)),
      chain: chainless ? undefined : chain,
      ...(cup && {
        cup: this.cup(cup),
        shaken: { counts: entropy.map(() => 2), commit: hashOf(bytes(secret)), entropy },
      }),
    };
  }

  cup(kind) {
    const [first, second] = facesOf(this.#hidden);
    return [kind === 'true' ? first : 7 - first, second];
  }

  update(step) {
    const { seat, events = [], lifts, over, cheat } = step;
    const { action = seat === undefined ? '' : 'roll', throws = action === 'roll' && 'rolled' } =
      step;
    const cause = action ? this.#cause({ ...step, action }) : null;
    const update = { status: over ? 'over' : 'playing', cause, events: [...events] };
    this.#shares.length =
      events.find(({ type }) => type === 'started')?.seats ?? this.#shares.length;
    if (cheat === 'drops a share') this.#shares[0] = '';
    if (cheat === 'invents a share') this.#shares[1] = 'picked';
    if (cheat === 'adds a seat') this.#shares.push('');
    if (cheat === 'secret') this.#next.secret = anyHash();
    if (cheat === 'skips the next') this.#links.pop();
    if (throws === 'shaken') {
      this.#hidden = this.#throw();
      update.events.push({ type: 'shaken', counts: this.#shares.map(() => 2) });
    } else if (throws || lifts) {
      const proof = lifts ? this.#hidden : this.#throw();
      const sides = cheat === 'sides' ? 5 : undefined;
      const faces = facesOf(proof, sides).map((face) => (cheat === 'die' ? 7 - face : face));
      const event = lifts
        ? { type: 'lifted', dice: proof.entropy.map(() => faces.splice(0, 2)) }
        : {
            type: 'rolled',
            seat: throws === 'rolled' ? seat : undefined,
            dice: cheat === 'no dice' ? [] : [faces[0]],
            sides,
          };
      update.events.push(...(cheat === 'two rolls' ? [event, event] : [event]));
      const link = cheat === 'no link' || this.#example.chainless ? undefined : proof.link;
      if (cheat !== 'no proof') update.proof = { ...proof, link };
    }
    if (events.some(({ type }) => type === 'rekeyed')) this.#shares.fill('');
    if (events.some(({ type }) => type === 'rekeyed') || /new chain/.test(cheat))
      this.#head = this.#beginChain();
    if (cheat === 'names it' || (throws !== 'shaken' && cheat !== 'hides a new chain'))
      [update.chain, this.#head] = [this.#head, undefined];
    if (cheat === 'same chain') {
      update.chain = update.proof.link;
      this.#next.secret = hmac(this.#next.link, 'dicehall/next:');
    }
    if (cheat === 'picks the next') this.#next.secret = anyHash();
    return over && !cheat ? update : { ...update, commit: hashOf(bytes(this.#next.secret)) };
  }

  #share(name) {
    if (this.#known.has(name)) return this.#known.get(name);
    if (!/^[a-z][0-8]$/.test(name)) return name;
    return hashOf(this.#share(name[0] + (Number(name[1]) + 1)));
  }

  #cause({ seat, action, share, seal = action === 'roll' ? share : null, timeout, mine }) {
    const entropy = share && this.#share(share);
    this.#shares[seat] = entropy ?? this.#shares[seat];
    const sealed = seal && this.#share(seal);
    const id = mine && this.sent.id;
    return { seat, action, id, entropy, seal: sealed?.length === 64 ? sealed : undefined, timeout };
  }

  /** Gives its head. */
  #beginChain() {
    this.#links = [anyHash()];
    while (this.#links.length < 20) this.#links.push(hashOf(bytes(this.#links.at(-1))));
    const head = this.#links.pop();
    this.#commit('');
    return head;
  }

  #commit(previous) {
    const link = this.#links.pop();
    this.#next = { link, secret: hmac(link, `dicehall/next:${previous}`) };
  }

  #throw() {
    const proof = { ...this.#next, entropy: [...this.#shares] };
    this.#shares.fill('');
    this.#commit(`${proof.secret}:${proof.entropy}`);
    return proof;
  }
}
