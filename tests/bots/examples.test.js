// Runs the example programs in the offline arena.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { BIN, BOTS, PYTHON } from './programs.js';

const COMMANDS = {
  python: `"${PYTHON}" simple.py`,
  javascript: `"${process.execPath}" simple.mjs`,
  java: 'java Simple.java',
};

/** Two dice, a path to the last square, and two paths from one square in each direction. */
const AWKWARD = {
  dice: 2,
  board: {
    snakes: [
      [40, 20],
      [97, 60],
    ],
    ladders: [
      [40, 55],
      [30, 60],
      [80, 100],
    ],
  },
};

for (const options of [{}, AWKWARD]) {
  test(`each example plays as the simple strategy does, with ${JSON.stringify(options)}`, () => {
    const programs = Object.entries(COMMANDS).flatMap((pair) => ['--program', pair.join('=')]);
    const entrants = ['simple', ...Object.keys(COMMANDS), 'perfect'].join();
    const flags = ['--strategies', entrants, '--options', JSON.stringify(options), '--json'];
    const brief = ['--games', '20', '--threads', '1', '--answer-seconds', '120'];
    const printed = execFileSync(
      join(BIN, 'dicehall-server'),
      ['arena', ...programs, ...flags, ...brief],
      {
        cwd: join(BOTS, 'programs'),
      },
    );
    const { ranking } = JSON.parse(printed);
    const placing = (name) => ({ ...ranking.find(({ player }) => player === name), player: '' });
    assert.ok(placing('simple').given_away > 0);
    for (const name in COMMANDS) assert.deepEqual(placing(name), placing('simple'), name);
  });
}
