// The client's hashes and proof checks, which need no browser.

import assert from 'node:assert/strict';
import { createHash, createHmac } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { ProofChecker } from '../../server/web/static/js/fair/proof-checker.js';
import { commitTo, diceFrom } from '../../server/web/static/js/fair/proof.js';
import { hmacSha256, sha256 } from '../../server/web/static/js/fair/sha256.js';

const CASES = JSON.parse(readFileSync(new URL('../cases/fair-dice.json', import.meta.url), 'utf8'));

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
  for (const { secret, commit, entropy, dice } of CASES) {
    assert.equal(commitTo(secret), commit);
    assert.deepEqual(diceFrom({ secret, entropy }, dice.length), dice);
  }
});

const { secret, commit, entropy, dice } = CASES.find(
  (worked) => worked.entropy.length === 2 && worked.entropy.every(Boolean),
);
const joined = { practice: false, commit, seats: [{}, {}], entropy: ['', entropy[1]] };
const rolled = { type: 'rolled', seat: 0, dice };
const roll = {
  cause: { seat: 0, id: 7, entropy: entropy[0] },
  events: [rolled],
  status: 'playing',
  proof: { secret, entropy },
  commit: 'next',
};

/** The verdict on the last of `updates`, for a viewer who sent `own` as action 7. */
function judge(own, ...updates) {
  const checker = new ProofChecker(joined);
  if (own) checker.sent({ seat: 0, id: 7, entropy: own });
  const verdict = updates.map((update) => checker.check(update)).at(-1);
  return verdict?.problem ?? verdict?.mark;
}

test('a roll is verified only with the viewer’s latest entropy in it', () => {
  assert.equal(judge(entropy[0], roll), 'verified');
  assert.equal(judge(null, roll), 'committed');
  assert.equal(judge('mine', roll), 'your entropy was left out of the roll');
  const fromAnotherTab = { ...roll, cause: { ...roll.cause, id: 8 } };
  assert.equal(judge('mine', { ...roll, events: [], commit }, fromAnotherTab), 'committed');
});

test('a roll is not verified if the server could have chosen any part of it', () => {
  const mark = (table, ...updates) => {
    const checker = new ProofChecker(table);
    checker.sent({ seat: 0, id: 7, entropy: entropy[0] });
    const verdict = updates.map((update) => checker.check(update)).at(-1);
    return verdict.problem ?? verdict.mark;
  };
  const othersEntropyUnknown = { ...joined, entropy: undefined };
  assert.equal(mark(othersEntropyUnknown, roll), 'committed');

  const committedLater = { cause: null, events: [{ type: 'rekeyed' }], commit };
  const other = { cause: { seat: 1, entropy: entropy[1] }, events: [], commit };
  assert.equal(mark({ ...joined, commit: 'earlier' }, committedLater, other, roll), 'committed');

  const withHouse = { ...joined, seats: [{}, { strategy: 'simple' }] };
  assert.equal(mark(withHouse, other), 'the house or the clock added entropy');
  assert.equal(
    mark({ ...joined, seats: [{}] }, roll),
    'the proof does not have one entropy a seat',
  );
});

test('each way of cheating is named', () => {
  const cheats = {
    'the secret is not the one that was committed to': { proof: { secret: commit, entropy } },
    'the dice do not follow from the proof': {
      events: [{ ...rolled, dice: dice.map((face) => 7 - face) }],
    },
    'the roll came without a proof': { proof: undefined },
    'the proof has entropy that no seat sent': { cause: { seat: 0 } },
    'the house or the clock added entropy': { cause: { ...roll.cause, timeout: true } },
    'two rolls share one proof': { events: [rolled, rolled] },
    'the commit changed without a roll': { events: [] },
  };
  for (const [problem, change] of Object.entries(cheats))
    assert.equal(judge(null, { ...roll, ...change }), problem);
});

test('a new commit needs no roll after a restore, or at the end', () => {
  assert.equal(judge(null, { ...roll, events: [{ type: 'rekeyed' }] }), undefined);
  assert.equal(judge(null, { ...roll, events: [], status: 'over', commit: undefined }), undefined);
});
