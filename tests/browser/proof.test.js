// The client's hashes and proof checks, which need no browser.

import assert from 'node:assert/strict';
import { createHash, createHmac } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { GameVerdict } from '../../client-js/src/fair/game-verdict.js';
import { ProofChecker } from '../../client-js/src/fair/proof-checker.js';
import { commitTo, diceFrom, secretFrom } from '../../client-js/src/fair/proof.js';
import { hmacSha256, sha256 } from '../../client-js/src/fair/sha256.js';
import { DOUBTS } from '../../client-js/src/fair/verdict.js';
import { cases, Dealer } from '../proofs/dealer.js';

const worked = (name) =>
  JSON.parse(readFileSync(new URL(`../cases/${name}`, import.meta.url), 'utf8'));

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
  for (const { secret, commit, entropy, dice } of worked('fair-dice.json')) {
    assert.equal(commitTo(secret), commit);
    assert.deepEqual(diceFrom({ secret, entropy }, dice.length), dice);
  }
});

test('the secrets agree with the worked chain', () => {
  const { rolls } = worked('chained-dice.json');
  const derived = rolls.map(({ proof }, at) =>
    secretFrom(proof.link, rolls[at - 1]?.proof ?? null),
  );
  assert.deepEqual(
    derived.map(commitTo),
    rolls.map(({ commit }) => commit),
  );
});

/** As a step's `expect`. */
function summaryOf({ mark, problem, reason: { doubt, about } }) {
  if (mark !== 'committed') return mark === 'failed' ? `failed: ${problem}` : mark;
  return DOUBTS[doubt].includes('{}') ? `${doubt} ${about}` : doubt;
}

function assertCase(example) {
  const dealer = new Dealer(example);
  const checker = new ProofChecker(dealer.joined());
  const tally = new GameVerdict();
  for (const [id, step] of example.steps.entries()) {
    if (step.send) {
      checker.sent({ seat: 0, ...dealer.send(step.send, id), isNew: !step.again });
    } else if (step.cup) {
      checker.shown(0, dealer.cup(step.cup));
    } else {
      const verdict = checker.check(dealer.update(step), example.spectator ? undefined : 0);
      assert.equal(summaryOf(verdict), step.expect ?? null, JSON.stringify(step));
      tally.add(verdict, () => 'Ada');
    }
  }
  if (example.line) assert.equal(tally.line, example.line);
}

for (const example of cases) test(example.name, () => assertCase(example));

test('a seat written as text cannot stand in for the viewer’s', () => {
  const expect = 'failed: the update names a seat that the table cannot have';
  assertCase({ seats: ['player', 'house'], steps: [{ seat: '0', share: 'picked', expect }] });
});
