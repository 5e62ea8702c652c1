// The client's hashes and proof checks, which need no browser.

import assert from 'node:assert/strict';
import { createHash, createHmac } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { GameVerdict } from '../../server/web/static/js/fair/game-verdict.js';
import { ProofChecker } from '../../server/web/static/js/fair/proof-checker.js';
import { commitTo, diceFrom } from '../../server/web/static/js/fair/proof.js';
import { hmacSha256, sha256 } from '../../server/web/static/js/fair/sha256.js';
import { explain } from '../../server/web/static/js/fair/verdict.js';
import { recollect } from '../../server/web/static/js/table/recollection.js';
import { Dealer, hashOf } from './dealer.js';

function casesIn(path) {
  const cases = JSON.parse(readFileSync(new URL(path, import.meta.url), 'utf8'));
  assert.ok(cases.length > 0);
  return cases;
}

test('SHA-256 and HMAC agree with node:crypto at every length around the block size', () => {
  const bytes = (length) => Uint8Array.from({ length }, (_, index) => 37 * index + length);
  for (let length = 0; length <= 200; length++) {
    const [key, message] = [bytes(200 - length), bytes(length)];
    assert.deepEqual(Buffer.from(sha256(message)), createHash('sha256').update(message).digest());
    assert.deepEqual(
      Buffer.from(hmacSha256(key, message)),
      createHmac('sha256', key).update(message).digest(),
    );
  }
});

test('commits and dice agree with the worked cases', () => {
  for (const { secret, commit, entropy, dice } of casesIn('../cases/fair-dice.json')) {
    assert.equal(commitTo(secret), commit);
    assert.deepEqual(diceFrom({ secret, entropy }, dice.length), dice);
  }
});

const nameOf = (seat) => `Seat ${seat}`;

/** Plays the server of one case. ../proofs/README.md gives the form. */
class Script {
  lastId = 0;
  #dealer = new Dealer();
  #seats = 0;

  joined(example) {
    const none = example.seats.map(() => '');
    const { seats, seals = none, entropy = none, capitals } = example;
    const hashes = seals.map((share) => share && hashOf(share));
    this.#seats = seats.length;
    return {
      practice: false,
      seats: seats.map((kind) => kind && (kind === 'house' ? { strategy: 's' } : {})),
      seals: capitals ? hashes.map((seal) => seal.toUpperCase()) : hashes,
      entropy: entropy ?? undefined,
      ...this.#conclusion(example),
    };
  }

  update(step) {
    const { cause, events = [], roll, cheat } = step;
    const update = { status: 'playing', cause: cause && this.#cause(cause), events: [...events] };
    if (cheat === 'commit' || cheat === 'secret') this.#dealer.rekey();
    for (const { type, seats } of events) {
      if (type === 'rekeyed') this.#dealer.rekey();
      if (type === 'started') this.#seats = seats;
    }
    if (roll) {
      const { die, proof } = this.#dealer.roll(roll);
      const rolled = { type: 'rolled', seat: step.roller, dice: [cheat === 'die' ? 7 - die : die] };
      if (cheat === 'sides') Object.assign(rolled, { sides: 5, dice: diceFrom(proof, 1, 5) });
      update.events.push(...(cheat === 'two rolls' ? [rolled, rolled] : [rolled]));
      if (cheat !== 'no proof') update.proof = proof;
    }
    return { ...update, ...this.#conclusion(step) };
  }

  #cause({ mine, seal, ...cause }) {
    return { ...cause, ...(mine && { id: this.lastId }), ...(seal && { seal: hashOf(seal) }) };
  }

  #conclusion({ may_roll: mayRoll = [...Array(this.#seats).keys()] }) {
    const waiting = mayRoll.map((seat) => ({ seat, actions: ['roll'] }));
    return { commit: this.#dealer.commit, waiting };
  }
}

function assertVerdict({ mark, problem, unopened, players }, step) {
  const doubts = players.map(
    ({ seat, doubt, about }) => doubt + (about === seat ? '' : ` ${about}`),
  );
  assert.deepEqual(
    { ...step, mark, problem, unopened, doubts },
    { mark: null, problem: '', unopened: [], doubts, ...step },
  );
}

function assertTally({ game, players }, { proved, unsteered, safe, unopened }) {
  assert.equal(game, `${proved} rolls match their proofs, and no one could steer ${unsteered}.`);
  const seals = (count) => ['no seal', '1 seal'][count] ?? `${count} seals`;
  assert.deepEqual(
    players.map(({ name, record }) => `${name} ${record}`),
    safe.map(
      (rolls, seat) =>
        `${nameOf(seat)} can rule out steering in ${rolls} rolls, and left ${seals(unopened[seat])} unopened.`,
    ),
  );
}

function assertCase(example) {
  const script = new Script();
  const checker = new ProofChecker(script.joined(example));
  const tally = new GameVerdict();
  for (const step of example.steps) {
    if (step.send) {
      checker.sent({ seat: 0, id: ++script.lastId, entropy: step.send, isNew: !step.again });
      continue;
    }
    const verdict = checker.check(script.update(step));
    assertVerdict(verdict, step);
    tally.add(verdict, nameOf);
  }
  if (example.tally) assertTally(tally.words(), example.tally);
}

for (const example of casesIn('../proofs/cases.json'))
  test(example.name, () => assertCase(example));

test('a seat written as text cannot stand in for the viewer’s', () => {
  const cause = { seat: '0', action: 'roll', entropy: 'picked' };
  const problem = 'the update names a seat that the table cannot have';
  assertCase({
    seats: ['player', 'house'],
    steps: [
      { send: 'k' },
      { cause: { seat: 0, action: 'keep', entropy: 'k', mine: true } },
      { cause, roll: ['picked', ''], mark: 'failed', problem },
    ],
  });
});

test('a new commit needs no roll at the end', () => {
  const checker = new ProofChecker(new Script().joined({ seats: ['player'] }));
  assert.equal(checker.check({ cause: null, events: [], status: 'over', waiting: [] }).mark, null);
});

test('a roll is explained from the viewer’s seat', () => {
  const players = [
    { seat: 0, doubt: 'unsealed', about: 1 },
    { seat: 1, doubt: 'none', about: 1 },
  ];
  const verdict = { mark: 'committed', players };
  assert.match(explain(verdict, 0, nameOf), /Seat 1’s client did not seal/);
  assert.match(explain(verdict, 1, nameOf), /your share was in them/);
  assert.match(explain(verdict, null, nameOf), /not every player/);
});

test('recalled updates blame nobody for a seal that may be older than they are', () => {
  const script = new Script();
  const seats = ['Ada', 'Bob'].map((name) => ({ name, player: name }));
  const present = { ...script.joined({ seats }), seats, viewer: 'Ada' };
  const updates = [
    { cause: { seat: 0, action: 'keep', entropy: 'k' } },
    { cause: { seat: 1, action: 'roll', entropy: 'b', seal: 'c' }, roll: ['k', 'b'] },
  ].map((step) => script.update(step));
  function explanationFrom(first) {
    const numbered = updates.map((update, index) => ({ ...update, seq: first + index }));
    return recollect({}, present, numbered).at(-1).proof.explanation;
  }
  assert.match(explanationFrom(1), /Bob’s client did not seal/);
  assert.match(explanationFrom(9), /before this page came/);
});
