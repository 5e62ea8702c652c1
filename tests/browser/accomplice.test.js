// A dishonest server with an accomplice in the other seat.

import assert from 'node:assert/strict';

import { CrookedTable } from './crooked-table.js';
import { hashOf } from './dealer.js';
import { events, explanationOf, hallTest, openTable, signUp, takeTurn } from './hall.js';

const SEALED = 'sealed';
const UNOPENED = 'Mal left a seal unopened';

const roll = (table, fields) => table.act(1, { action: 'roll', ...fields });

/** Mal's ways out of a bad roll, with the line that Ada then reads and the reason behind its mark. */
const TRICKS = {
  'no seal': {
    unsealed: true,
    play: (table) => roll(table, { entropy: table.pick() }),
    line: /^Mal rolls a 6\. ◇ committed$/,
    reason: 'Mal’s client did not seal its share ahead',
  },
  'no entropy': {
    play: (table) => roll(table, {}),
    line: /^Mal rolls .* ◇ committed$/,
    reason: 'Mal’s share was not the sealed one',
  },
  'a false seal': {
    play: (table) => roll(table, { entropy: table.pick() }),
    line: /^Mal rolls a 6.* ◇ committed$/,
    reason: 'Mal’s share was not the sealed one',
  },
  'a new seal after Ada has spoken': {
    play(table) {
      const entropy = table.pick();
      table.act(1, { action: 'keep', seal: hashOf(entropy) }, [1, 'roll']);
      roll(table, { entropy });
    },
    line: /^Mal rolls a 6\. ◇ committed$/,
    reason: 'Mal’s seal came after you had sent your share',
  },
  'a timeout': {
    play: (table) => roll(table, { timeout: true }),
    line: /^Mal runs out of time.* ◇ committed$/,
    reason: 'Mal ran out of time, and so opened no seal',
  },
  leaving: {
    play(table) {
      table.leaveToTheHouse();
      roll(table, {});
    },
    line: /^House rolls .* ◇ committed$/,
    reason: 'someone came or left after you had sent your share',
  },
};

/** Each time that Ada's page joins, it finds a new game, in which Mal has sealed `plot.sealed`. */
async function corruptServer(page) {
  const plot = { sealed: SEALED, table: null };
  await page.routeWebSocket(/\/v1\/ws$/, (pageSide) => {
    const serverSide = pageSide.connectToServer();
    const send = (message) => pageSide.send(JSON.stringify(message));
    let joining;
    pageSide.onMessage((text) => {
      const { type, id, action, entropy, seal } = JSON.parse(text);
      if (type === 'join') joining = id;
      if (type === 'act') plot.table.act(0, { id, action, entropy, seal });
      else serverSide.send(text);
    });
    serverSide.onMessage((text) => {
      const message = JSON.parse(text);
      if (message.type !== 'joined' || message.re !== joining) send(message);
      else plot.table = new CrookedTable(message, plot.sealed, send);
    });
  });
  return plot;
}

/** Ada takes her turn in a new game, until Mal can see that the sealed share gives no six. */
async function reachBadRoll(ada, plot) {
  do {
    await ada.goto('/#/me');
    await ada.locator('.table').waitFor({ state: 'detached' });
    await ada.goBack();
    await takeTurn(ada);
  } while (plot.table.peek(SEALED) === 6);
}

hallTest('an accomplice’s roll is verified only if it opens its seal', async (hall) => {
  const ada = await hall.newPage();
  const plot = await corruptServer(ada);
  await signUp(ada, 'Ada', '/');
  await openTable(ada, { game: 'slop', bots: ['simple'] });
  const mark = ada.getByRole('log', { name: 'Events' }).getByRole('button').nth(1);

  await reachBadRoll(ada, plot);
  roll(plot.table, { entropy: SEALED });
  assert.match(await explanationOf(mark), /nobody could still choose/);
  assert.match((await events(ada)).at(-1), /^Mal rolls a [1-5]\. ✓ verified$/);

  for (const [name, { unsealed, play, line, reason }] of Object.entries(TRICKS)) {
    plot.sealed = unsealed ? null : SEALED;
    await reachBadRoll(ada, plot);
    play(plot.table);
    assert.match(await explanationOf(mark), new RegExp(`not ruled out: ${reason}`), name);
    const told = await events(ada);
    assert.match(told.at(-1), line, name);
    assert.equal(told.filter((one) => one.includes(UNOPENED)).length, unsealed ? 0 : 1, name);
    assert.equal(await ada.locator('.alarm').textContent(), '', name);
  }
});
