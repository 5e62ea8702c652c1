// A private server with a public address, and what its operator does: notices, bans and the like.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';

import { absent, ask, assertAccessible, hallTest, openTable, PHONE, press, sees } from './hall.js';

const SMALL = { width: 375, height: 553 };
const ON_A_PHONE = { ...PHONE, viewport: SMALL, locale: 'en-GB', timezoneId: 'Asia/Kolkata' };

const idOf = async (page) => (await ask(page, { type: 'mine' })).asker;
const notice = (page) => page.locator('#operator > div');

async function say(page, text) {
  await page.getByLabel('Message').fill(text);
  await press(page, 'Send');
}

hallTest(
  'a private server asks for its password, invites by its public address, and gives its players their files',
  async (hall) => {
    await hall.server.crash();
    await hall.server.start(
      'data',
      '--password',
      'sesame',
      '--public-url',
      'https://dice.example.org',
    );
    const ada = await hall.newPage();
    await ada.goto('/');
    await ada.getByLabel('Your name').fill('Ada');
    await press(ada, 'Enter the hall');
    await ada.getByLabel('password').fill('guess');
    await press(ada, 'Enter the hall');
    await sees(ada, /not this server's password/);
    await assertAccessible(ada);
    await ada.getByLabel('password').fill('sesame');
    await press(ada, 'Enter the hall');
    await ada.getByRole('region', { name: 'SLOP' }).waitFor();

    const table = await openTable(ada, { game: 'slop' });
    assert.equal(
      await ada.getByLabel('Invite link').inputValue(),
      `https://dice.example.org/#/table/${table}`,
    );

    await ada.goto(`/#/replay/${table}`);
    await ada.getByRole('slider').waitFor();
    const { table: cup } = await ask(ada, {
      type: 'create_tournament',
      name: 'Cup',
      house: ['simple'],
    });
    await ask(
      ada,
      { type: 'enter', table: cup },
      { type: 'start', table: cup },
      { type: 'withdraw', table: cup },
    );
    await ada.goto(`/#/tournament/${cup}`);
    const download = ada.waitForEvent('download');
    await press(ada, 'Standings');
    assert.equal((await download).suggestedFilename(), `${cup}-standings.csv`);
    assert.match(readFileSync(await (await download).path(), 'utf8'), /^\uFEFF[^]*Ada/);
    assert.equal(
      (await fetch(`${hall.server.url}/v1/tournaments/${cup}/standings.csv`)).status,
      401,
    );
  },
);

hallTest('a notice outlasts a lost line and a reload, clear of the game', async (hall) => {
  const { page: ada, line } = await hall.arriveByPhone('Ada', SMALL);
  const table = await openTable(ada, { game: 'slop', bots: ['simple'] });
  const roll = ada.getByRole('button', { name: /^Roll/ });
  const rollBefore = await roll.boundingBox();
  const text = 'Back at <b>five</b>, '.padEnd(499, 'and not a minute later ') + '.';
  line.cut();
  await hall.server.order('notice', { text });
  line.mend();
  await sees(ada, 'The operator says: Back at <b>five</b>');
  const [band, board] = await Promise.all(
    [notice(ada), ada.locator('.board')].map((part) => part.boundingBox()),
  );
  assert.ok(band.y + band.height <= board.y);
  assert.ok(Math.abs((await roll.boundingBox()).y - rollBefore.y) < 2);
  await assertAccessible(ada);

  await ada.reload();
  await press(ada, 'Read');
  await ada.getByRole('dialog').getByText(text).waitFor();
  await press(ada, 'Close', 'Dismiss the notice');
  await ada.reload();
  // The new name comes on the connection that brings notices, and no sooner than they do.
  await hall.server.order('rename', { player: await idOf(ada), name: 'Eve' });
  await ada.locator('#account', { hasText: 'Eve' }).waitFor();
  await absent(notice(ada));

  await hall.server.order('notice', { text: 'Back now' });
  await sees(ada, 'Back now');
  await hall.server.order('withdraw_notice');
  await notice(ada).waitFor({ state: 'detached' });
  await hall.server.admin('close', table);
  await sees(ada, 'The operator has closed the table.');
  hall.forgiveFailedConnections();
});

hallTest('a spectator is reported, and a player renamed, muted and banned', async (hall) => {
  const ada = await hall.arrive('Ada', '/', ON_A_PHONE);
  const table = await openTable(ada, { game: 'slop', bots: ['simple'] });
  const bob = await hall.arrive('Bob', `/#/watch/${table}`);
  await say(bob, 'you <i>fool</i>');
  await sees(ada, 'you <i>fool</i>');
  await press(ada, 'Report');
  assert.deepEqual(await ada.locator('.report option').allTextContents(), ['Choose…', 'Bob']);
  await ada.locator('.report select').selectOption('Bob');
  await ada.getByLabel('Reason').fill('rude');
  await ada.getByRole('button', { name: 'Send the report' }).dblclick();
  await sees(ada, 'Your report of Bob has gone to the operator.');
  await assertAccessible(ada);
  await press(ada, 'Close');
  const { reports } = await hall.server.order('reports');
  assert.deepEqual(
    reports.map(({ name, by, reason, chat }) => [name, by.name, reason, chat[0].text]),
    [['Bob', 'Ada', 'rude', 'you <i>fool</i>']],
  );

  const who = await idOf(ada);
  await hall.server.order('rename', { player: who, name: 'Eve' });
  await bob.getByRole('list', { name: 'Seats' }).getByText('Eve').waitFor();

  await hall.server.order('mute', { who, reason: 'Cool <b>off</b>' });
  await say(ada, 'but why');
  await sees(ada, 'muted you until further notice (reason: “Cool <b>off</b>”).');
  assert.equal(await ada.getByLabel('Message').inputValue(), 'but why');

  await ada.clock.install();
  await hall.server.order('ban', { who, seconds: 3600, reason: 'Still <b>rude</b>' });
  await sees(ada, /banned from this server until .*\d\d:\d\d/);
  await ada.reload();
  await sees(ada, 'Still <b>rude</b>');
  await hall.server.order('unban', { who });
  await ada.clock.fastForward(30_000);
  await ada.getByRole('button', { name: /^Roll/ }).waitFor();
});

hallTest(
  'closed sign-ups are explained, and an organiser is reported and renamed',
  async (hall) => {
    const ada = await hall.arrive('Ada');
    const { table } = await ask(ada, { type: 'create_tournament', name: 'Cup', house: ['simple'] });
    await hall.server.order('close_signups', { seconds: 3600, reason: 'Exam' });
    const bob = await hall.newPage(ON_A_PHONE);
    await bob.goto(`/#/tournament/${table}`);
    await bob.getByLabel('Your name').fill('Bob');
    await press(bob, 'See the tournament');
    await sees(bob, /takes no new players until .*\d\d:\d\d.*“Exam”/);
    await hall.server.order('open_signups');
    await press(bob, 'See the tournament', 'Report');
    await bob.locator('.report select').selectOption('Ada');
    await press(bob, 'Send the report');
    await sees(bob, 'Your report of Ada has gone to the operator.');
    const { reports } = await hall.server.order('reports');
    assert.deepEqual([reports[0].table, reports[0].name], [table, 'Ada']);
    await hall.server.order('rename', { player: reports[0].player, name: 'Eve' });
    await sees(bob, 'held by Eve');
  },
);
