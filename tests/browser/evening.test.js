// Friends with phones, and a big screen, from one game to the next.

import assert from 'node:assert/strict';

import {
  absent,
  ask,
  assertAccessible,
  follow,
  hallTest,
  headline,
  openTable,
  PHONE,
  press,
  pressAndAgree,
  sees,
} from './hall.js';

const TELEVISION = { viewport: { width: 1920, height: 1080 } };
const ONE_ROLL = { board: { snakes: [], ladders: [1, 2, 3, 4, 5, 6].map((foot) => [foot, 100]) } };

const isAt = (page, game, status) =>
  page.locator(`.table[data-game="${game}"][data-status="${status}"]`).waitFor();
const rowsOf = (page, name) => page.getByRole('list', { name }).locator('li').allTextContents();

/** Holds in Pig as soon as it can, keeps in SLOP, and else rolls. */
const playOut = (pages) =>
  Promise.all(
    pages.map((page) =>
      page.waitForFunction(() => {
        const moves = [...'HKR'].map((key) =>
          document.querySelector(`[aria-keyshortcuts="${key}"]:not([aria-disabled="true"])`),
        );
        moves.find(Boolean)?.click();
        return document.querySelector('[data-status="over"]');
      }),
    ),
  );

async function pickNext(host, title, options = {}) {
  await press(host, 'Next game', title);
  await host.getByText('Seats, clock and rules').click();
  for (const [label, value] of Object.entries(options)) {
    const input = host.getByRole('dialog').getByLabel(new RegExp(`^${label}`));
    await ((await input.evaluate((one) => one.tagName)) === 'SELECT'
      ? input.selectOption(value)
      : input.fill(value));
  }
  await press(host, `On to ${title}`);
}

async function assertInSight(page, locator) {
  const { y, height } = await locator.boundingBox();
  assert.ok(y >= 0 && y + height <= page.viewportSize().height, `${y} + ${height} is out of sight`);
}

hallTest('four phones and a big screen play three games by one link', async (hall) => {
  const ada = await hall.arrive('Ada', '/', PHONE);
  await openTable(ada, { game: 'pig', seats: 3, options: { target: 10 }, private: true });
  const link = await ada.getByLabel('Invite link').inputValue();
  const screen = await hall.newPage(TELEVISION);
  await screen.goto(link);
  await follow(screen, 'Only watch, on a big screen');
  await isAt(screen, 'pig', 'open');
  const code = screen.getByRole('img', { name: 'QR code' });
  assert.ok((await code.boundingBox()).height > 700);
  const bob = await hall.arrive('Bob', link, PHONE);
  await sees(bob, 'Ada, the host, starts the game, or it starts when the seats fill.');
  const cy = await hall.arrive('Cy', link, PHONE);
  await isAt(screen, 'pig', 'playing');
  await bob.getByLabel('Message').fill('May the best pig win');
  await bob.keyboard.press('Enter');
  await playOut([ada, bob, cy]);
  await assertInSight(cy, cy.getByRole('list', { name: 'Result' }));
  const scores = (await rowsOf(cy, 'Result')).map((row) => Number(row.match(/\d+$/)));
  assert.deepEqual(
    scores,
    scores.toSorted((one, other) => other - one),
  );
  await isAt(screen, 'pig', 'over');
  await assertInSight(screen, code);
  await absent(bob.getByRole('button', { name: 'Next game' }));
  await assertAccessible(ada);

  await pickNext(ada, 'SLOP', { Dice: '10' });
  for (const page of [bob, cy, screen]) await isAt(page, 'slop', 'open');
  await sees(cy, 'May the best pig win');
  await press(ada, 'Start now');
  await headline(bob, 'Your turn: roll!');
  const dee = await hall.arrive('Dee', link, PHONE);
  await sees(dee, 'Stay, and you can have a seat in the next game.');
  await press(ada, 'Pause');
  await sees(bob, 'Ada has paused the game.');
  await hall.server.crash();
  await hall.server.start();
  await bob.reload();
  for (const page of [bob, dee, screen]) await headline(page, 'Paused');
  await ada.locator('#link:empty').waitFor({ state: 'attached' });
  await press(ada, 'Resume');
  await playOut([ada, bob, cy]);

  await pickNext(ada, 'Chuck-a-Luck', { Rounds: '2' });
  const phones = [ada, bob, cy, dee];
  for (const page of [...phones, screen]) await isAt(page, 'chuck', 'playing');
  for (const page of phones) await sees(page, 'Credits: ');
  await playOut(phones);
  const standings = [];
  for (const page of [...phones, screen]) {
    await sees(page, 'after 3 games');
    standings.push(await rowsOf(page, 'Running score'));
  }
  for (const rows of standings) assert.deepEqual(rows, standings[0]);
  // Nobody has bet, so all four share the last win.
  const wins = standings[0].map((row) => Number(row.match(/(\d+) win/)[1]));
  assert.deepEqual([wins.length, wins.reduce((sum, one) => sum + one)], [4, 1 + 1 + 4]);
  assert.equal(await screen.evaluate(() => document.documentElement.scrollHeight), 1080);
  hall.forgiveFailedConnections();
});

hallTest('a game waits for its host, who can give a seat to the house', async (hall) => {
  const ada = await hall.arrive('Ada', '/#/new/slop', PHONE);
  await ada.getByLabel('Time to act').selectOption({ label: '3 days a turn' });
  await press(ada, 'Open the table');
  const link = await ada.getByLabel('Invite link').inputValue();
  await assertInSight(ada, ada.getByRole('img', { name: 'QR code' }));
  await follow(ada, 'Dicehall');
  await sees(ada, 'Waiting for players');

  const bob = await hall.arrive('Bob', link, PHONE);
  await sees(
    bob,
    'Ada, the host, is away. The game waits for them. You have 3 days for each turn.',
  );
  await sees(ada, 'Ready to start');
  await follow(ada, 'Go back');
  await ada.getByRole('timer').getByText('3 d').waitFor();
  await absent(bob.getByRole('button', { name: 'Take Ada out' }));
  assert.match(await pressAndAgree(ada, 'Take Bob out'), /Give Bob’s seat to the house/);
  await sees(bob, 'The house has your seat for the rest of this game.');
  await press(ada, 'Another game', 'Pig', 'On to Pig');
  await sees(bob, 'Ada, the host, starts the game');
  await absent(bob.getByRole('list', { name: 'Seats' }).getByText('House'));
});

hallTest('an expired invitation is not shown as a finished game', async (hall) => {
  await hall.server.crash();
  await hall.server.start('data', '--abandon-minutes', '0.01');
  const ada = await hall.arrive('Ada');
  const { table } = await ask(ada, { type: 'create', game: 'yacht', seats: 2 });
  const bob = await hall.arrive('Bob', `/#/watch/${table}`, PHONE);
  await headline(bob, 'This invitation has expired');
  await bob.goto(`/#/table/${table}`);
  await sees(bob, 'The game never began.');
  await absent(bob.getByRole('link', { name: 'replay' }));
  await absent(bob.getByRole('button', { name: 'Rematch' }));
  await absent(bob.getByRole('table'));
});

hallTest('the box at the top of the lobby takes every code, and pasted links', async (hall) => {
  const ada = await hall.arrive('Ada');
  const { table } = await ask(ada, { type: 'create', game: 'chuck' });
  const { table: cup } = await ask(ada, { type: 'create_tournament', name: 'Cup' });
  const { code } = await ask(ada, { type: 'link' });
  const { key } = await ask(ada, { type: 'recovery_key' });
  const bob = await hall.arrive('Bob', '/', PHONE);
  const box = bob.getByLabel('Have a code?');
  const enter = async (text) => {
    await bob.goto('/#/');
    await box.fill(text);
    await box.press('Enter');
  };
  await assertInSight(bob, box);
  for (const [typed, hash] of [
    [` ${table.toLowerCase().replace('-', ' ')} `, /^#\/table\//],
    [`Come and watch: ${hall.server.url}/#/watch/${table}.`, /^#\/watch\//],
    [`<https://dice.example.org/hall/#/table/${table}?from=mail>`, /^#\/table\//],
  ]) {
    await enter(typed);
    await bob.locator('.table[data-game="chuck"]').waitFor();
    assert.match(new URL(bob.url()).hash, hash);
  }
  await enter(cup);
  await headline(bob, 'Cup');
  await enter('hello there');
  await sees(bob, 'That is none of our codes or links');
  for (const secret of [key, code.replaceAll('-', '')]) {
    await enter(secret);
    assert.equal(await bob.getByLabel('Link code or recovery key').inputValue(), secret);
    assert.equal(new URL(bob.url()).hash, '#/link');
  }
  await press(bob, 'Sign in');
  await bob.locator('#account', { hasText: 'Ada' }).waitFor();
});

hallTest('a phone shares, stays awake, vibrates and notifies, and can install', async (hall) => {
  const ada = await hall.newPage({ ...PHONE, permissions: ['notifications'] });
  await ada.addInitScript(() => {
    window.calls = [];
    const note = (name, result) => (first) => (window.calls.push([name, first]), result);
    navigator.share = note('share', Promise.resolve());
    navigator.vibrate = note('vibrate', true);
    navigator.wakeLock.request = note('wake', Promise.resolve({ release: note('release') }));
    ServiceWorkerRegistration.prototype.showNotification = async (_, options) =>
      note('notify')(options);
    const { resume } = AudioContext.prototype;
    AudioContext.prototype.resume = function () {
      return note('resume', resume.call(this))();
    };
  });
  const called = (name, times = 1) =>
    ada
      .waitForFunction(
        ([wanted, count]) => window.calls.filter(([one]) => one === wanted)[count - 1],
        [name, times],
      )
      .then(async (found) => (await found.jsonValue())[1]);
  await ada.goto('/');
  await ada.getByLabel('Your name').fill('Ada');
  await press(ada, 'Enter the hall');
  await headline(ada, 'What shall we play?');
  const table = await openTable(ada, { game: 'slop', options: { toggle: false } });
  assert.equal(await called('wake'), 'screen');
  await press(ada, 'Share');
  assert.deepEqual(await called('share'), { url: `${hall.server.url}/#/table/${table}` });
  await ada.getByText('Alert me').click();
  await ada.getByLabel('Play a sound').check();
  await ada.getByLabel('Show a notification').click();
  await called('notify');

  await ada.evaluate(() => {
    window.calls = [];
    document.dispatchEvent(new Event('visibilitychange'));
  });
  await called('resume');
  await called('wake');
  const bob = await hall.arrive('Bob', `/#/table/${table}`);
  await called('vibrate');
  await press(ada, 'Roll');
  await follow(ada, 'Dicehall');
  await called('release');
  await press(bob, 'Roll');
  await called('vibrate', 2);
  const { tag, renotify } = await called('notify');
  assert.deepEqual([tag, renotify], [`#/table/${table}`, true]);

  const served = [];
  ada.on('response', (response) => served.push(response.fromServiceWorker()));
  await ada.reload();
  await headline(ada, 'My games');
  assert.ok(await ada.evaluate(() => navigator.serviceWorker.controller !== null));
  assert.deepEqual(new Set(served), new Set([false]));
  assert.ok(served.length <= 12, `${served.length} requests`);
  const tools = await ada.context().newCDPSession(ada);
  const { installabilityErrors } = await tools.send('Page.getInstallabilityErrors');
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito'),
    [],
  );
});

hallTest('a guest’s rematch is an offer, which the host’s pick overrules', async (hall) => {
  const ada = await hall.arrive('Ada', '/', PHONE);
  const table = await openTable(ada, { game: 'slop', options: ONE_ROLL });
  const bob = await hall.arrive('Bob', `/#/table/${table}`, PHONE);
  await press(ada, 'Roll');
  await press(bob, 'Rematch');
  await sees(ada, 'Bob wants a rematch.');
  await pickNext(ada, 'Yacht');
  await isAt(bob, 'yacht', 'open');
  await press(ada, 'Another game', 'Farkle', 'On to Farkle');
  await isAt(bob, 'farkle', 'open');
  await sees(bob, 'after 1 game');
  await pressAndAgree(ada, 'Take Bob out');
  await press(bob, 'Sit down');
  await sees(bob, 'The host has taken you out of this game');
});
