// Chat as a record: nothing lost or doubled, nobody mistaken for another, and mutes that last.

import assert from 'node:assert/strict';

import {
  absent,
  ask,
  assertAccessible,
  hallTest,
  headline,
  openTable,
  PHONE,
  press,
  pressAndAgree,
  sees,
} from './hall.js';

const linesOn = (page) => page.getByRole('log', { name: 'Chat' }).locator('p').allTextContents();

/** Says each line from a connection of its own, so the page need not be at the table. */
const say = (page, table, ...texts) =>
  ask(page, { type: 'watch', table }, ...texts.map((text) => ({ type: 'chat', table, text })));

hallTest('lines missed offline come once, through a restart and a restore', async (hall) => {
  const { page: ada, line } = await hall.arriveByPhone('Ada');
  const table = await openTable(ada, { game: 'slop' });
  const bob = await hall.arrive('Bob');
  const texts = async () => (await linesOn(ada)).map((text) => text.replace('Bob (watching) ', ''));
  await say(bob, table, 'ok');
  await sees(ada, 'Bob (watching) ok');
  await hall.server.command('backup', 'copy.db', 'data');
  line.cut();
  await sees(ada, 'Offline');
  await say(bob, table, 'see you at five', 'ok');
  await hall.server.crash();
  await hall.server.start();
  line.mend();
  await ada.locator('.bubble', { hasText: 'ok' }).waitFor({ state: 'attached' });
  await ada.locator('#link:empty').waitFor({ state: 'attached' });
  await say(bob, table, 'there?');
  await sees(ada, 'Bob (watching) there?');
  assert.deepEqual(await texts(), ['ok', 'see you at five', 'ok', 'there?']);

  line.cut();
  await hall.server.crash();
  await hall.server.command('restore', 'copy.db', 'restored');
  await hall.server.start('restored', '--chat-limit', '0');
  await say(bob, table, 'again');
  line.mend();
  await sees(ada, 'Bob (watching) again');
  assert.deepEqual(await texts(), ['ok', 'again']);

  line.cut();
  await sees(ada, 'Offline');
  const flood = Array.from({ length: 21 }, (_, index) => `line ${index}`);
  await say(bob, table, ...flood);
  line.mend();
  await sees(ada, 'Bob (watching) line 20');
  const [first, second, gap, ...rest] = await texts();
  assert.deepEqual([first, second, rest], ['ok', 'again', flood.slice(1)]);
  assert.match(gap, /More was said while you were offline/);
  hall.forgiveFailedConnections();
});

hallTest('a mute outlasts a reload and a rematch', async (hall) => {
  const ada = await hall.arrive('Ada', '/', PHONE);
  const table = await openTable(ada, { game: 'slop' });
  const bob = await hall.arrive('Bob', `/#/table/${table}`);
  const cy = await hall.arrive('Cy');
  await say(bob, table, 'fool');
  await sees(ada, 'Bob (seat 2) fool');
  await press(ada, 'Report');
  await ada.locator('.report select').selectOption('Bob');
  await press(ada, 'Hide their chat from me');
  await assertAccessible(ada);
  await press(ada, 'Close');
  await ada.reload();
  await ada.getByRole('button', { name: 'Unmute Bob' }).waitFor();
  assert.deepEqual(await linesOn(ada), []);

  await hall.server.admin('close', table);
  await press(ada, 'Rematch');
  await press(bob, 'Join the rematch');
  await headline(bob, 'Your turn');
  await sees(ada, /Closes on .* if nobody moves/);
  const next = ada.url().split('/').at(-1);
  await say(bob, next, 'fool again');
  await say(cy, next, 'good luck');
  await sees(ada, 'Cy (watching) good luck');
  assert.deepEqual(await linesOn(ada), ['Cy (watching) good luck']);

  await press(ada, 'Unmute Bob', 'Mute');
  await ada.reload();
  await ada.getByRole('button', { name: 'Unmute' }).waitFor();
  await absent(ada.getByText('good luck'));
  await press(ada, 'Unmute');
  await sees(ada, 'Bob (seat 1) fool again');
});

hallTest('nobody can pass for another in a chat', async (hall) => {
  const ada = await hall.arrive('Ada', '/', PHONE);
  const table = await openTable(ada, { game: 'slop', seats: 3 });
  const [bob, eve] = await Promise.all([hall.arrive('Bob'), hall.arrive('Аda')]);
  await ask(bob, { type: 'join', table }, { type: 'rename', name: 'Ada' });
  await say(bob, table, 'I resign');
  const { asker } = await say(eve, table, 'me too');
  const twin = `Аda #${asker.slice(-3)}`;
  await sees(ada, `${twin} (watching) me too`);
  assert.equal((await linesOn(ada))[0], 'Bob (seat 2) I resign');
  assert.equal(
    await ada.locator('.bubble button').first().textContent(),
    `watching${twin}: me too`,
  );
  await ask(eve, { type: 'join', table });
  await sees(ada, 'Аda #3 (seat 3) me too');

  const { table: cup } = await ask(ada, { type: 'create_tournament', name: 'Cup' });
  await ask(bob, { type: 'enter', table: cup });
  for (const page of [ada, bob, eve]) await say(page, cup, 'it is off');
  await ada.goto(`/#/tournament/${cup}`);
  await sees(ada, '(organiser)');
  assert.deepEqual(
    (await linesOn(ada)).map((text) => text.replace(/#\w+/, '#…')),
    ['Ada #… (organiser) it is off', 'Ada (entrant) it is off', 'Аda #… (watching) it is off'],
  );
});

hallTest(
  'a report holds the words of one who has gone, after the game and a restart',
  async (hall) => {
    const ada = await hall.arrive('Ada', '/', PHONE);
    const table = await openTable(ada, { game: 'slop' });
    const bob = await hall.arrive('Bob', `/#/table/${table}`);
    await say(bob, table, 'you fool');
    await pressAndAgree(bob, 'Leave table');
    await sees(ada, 'House');
    await hall.server.admin('close', table);
    await hall.server.crash();
    await hall.server.start();
    await ada.reload();
    await ada.getByLabel('Message').fill('how rude');
    await press(ada, 'Send');
    await sees(ada, 'Ada (seat 1) how rude');
    await press(ada, 'Report');
    await ada.locator('.report select').selectOption('Bob');
    await press(ada, 'Send the report');
    await sees(ada, 'has gone to the operator');
    const { reports } = await hall.server.order('reports');
    assert.deepEqual(
      reports[0].chat.map(({ text }) => text),
      ['you fool', 'how rude'],
    );
    hall.forgiveFailedConnections();
  },
);
