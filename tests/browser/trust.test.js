// A server that cheats, crashes or cannot be reached.

import assert from 'node:assert/strict';

import {
  assertAccessible,
  events,
  explanationOf,
  hallTest,
  headline,
  intercept,
  marked,
  openTable,
  press,
  sees,
  signUp,
} from './hall.js';

async function playTheHouse(page) {
  await signUp(page, 'Ada', '/');
  await page
    .getByRole('region', { name: 'SLOP' })
    .getByRole('button', { name: 'Play the house' })
    .click();
}

hallTest('rolls are verified without crypto.subtle', async (hall) => {
  const ada = await hall.newPage();
  await ada.addInitScript(() => delete Crypto.prototype.subtle);
  await playTheHouse(ada);
  assert.equal(await ada.evaluate(() => crypto.subtle), undefined);
  await press(ada, 'Roll');
  await marked(ada, 'verified');

  const eve = await hall.arrive('Eve', ada.url());
  await sees(eve, 'Watching');
  await press(ada, 'Keep');
  for (const page of [ada, eve]) await sees(page, /House.*rolls/);
  assert.match(await explanationOf(ada), /since you sent it nobody could have chosen/);
  assert.match(await explanationOf(eve), /this page came after Ada’s last roll/);
});

hallTest('a die that was tampered with raises an alarm', async (hall) => {
  const ada = await hall.newPage();
  await intercept(ada, {
    toPage(message) {
      if (message.proof) message.events[0].dice[0] = 7 - message.events[0].dice[0];
      return message;
    },
  });
  await playTheHouse(ada);
  await press(ada, 'Roll');
  await ada
    .getByRole('alert')
    .filter({ hasText: 'the dice do not follow from the proof' })
    .waitFor();
  assert.equal(
    await explanationOf(ada),
    'The proof failed: the dice do not follow from the proof.',
  );
  await assertAccessible(ada);
});

hallTest('an action is applied once, whether it or its answer is lost', async (hall) => {
  const ada = await hall.newPage();
  const acts = [];
  let answers = 0;
  await intercept(ada, {
    toServer: (message) => (message.type === 'act' && acts.push(message) === 1 ? null : message),
    toPage: (message) => (message.proof && ++answers === 1 ? null : message),
  });
  await playTheHouse(ada);
  await press(ada, 'Roll', 'Keep');
  await sees(ada, 'Ada keeps');

  assert.deepEqual(
    acts.map(({ action, step }) => [action, step]),
    [
      ['roll', 0],
      ['roll', 0],
      ['keep', 1],
    ],
  );
  assert.match(acts[0].seal, /^[0-9a-f]{64}$/);
  assert.deepEqual(acts[1], acts[0]);
  assert.equal(acts[2].entropy, undefined);
  const rolls = (await events(ada)).filter((line) => line.startsWith('Ada rolls'));
  assert.equal(rolls.length, 1);
  await marked(ada, 'verified');
});

hallTest('a commit replaced in mid-game raises the alarm', async (hall) => {
  const ada = await hall.newPage();
  const rekey = (message) =>
    message.cause?.seat === 1 && message.cause.action !== 'roll'
      ? { ...message, events: [...message.events, { type: 'rekeyed' }] }
      : message;
  await intercept(ada, { toPage: rekey });
  await playTheHouse(ada);
  await press(ada, 'Roll', 'Keep');
  await ada.getByRole('alert').getByText('replaced its promise').waitFor();
});

hallTest('a game survives a crash of the server, but not the loss of its data', async (hall) => {
  const ada = await hall.arrive('Ada');
  await openTable(ada, { game: 'slop', bots: ['simple'] });
  await press(ada, 'Roll');
  await headline(ada, 'Reverse the paths?');

  await hall.server.crash();
  await sees(ada, 'Offline');
  await assertAccessible(ada);
  await press(ada, 'Keep');
  await hall.server.start();
  await ada.getByText('Offline').waitFor({ state: 'hidden' });
  await sees(ada, /House.*rolls/);
  await marked(ada, 'verified');

  await hall.server.crash();
  await hall.server.start('other-data');
  await sees(ada, 'This server does not know Ada');
  hall.forgiveFailedConnections();
});

hallTest(
  'after a restore from a backup, the page says so and plays on from there',
  async (hall) => {
    const ada = await hall.arrive('Ada');
    const table = await openTable(ada, { game: 'slop', bots: ['simple'] });
    await hall.server.command('backup', 'backup.sqlite3', 'data');
    await press(ada, 'Roll', 'Keep', 'Roll');
    await headline(ada, 'Reverse the paths?');

    await hall.server.crash();
    await hall.server.command('restore', 'backup.sqlite3', 'restored');
    await hall.server.start('restored');
    await sees(ada, 'may have gone back in this game');
    await press(ada, 'Roll');
    await headline(ada, 'Reverse the paths?');
    assert.match((await events(ada)).at(-1), /moves from 0 /);
    await hall.server.admin('close', table);
    await sees(ada, /^The one roll matches its proof, and nobody could have chosen it/);
    hall.forgiveFailedConnections();
  },
);
