// One player on several devices, and several players on one.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';

import {
  absent,
  ask,
  assertAccessible,
  follow,
  hallTest,
  headline,
  newTab,
  openTable,
  PHONE,
  press,
  pressAndAgree,
  sees,
  signUp,
  takeTurn,
} from './hall.js';

const signedIn = (page, name) => page.getByRole('link', { name, exact: true }).waitFor();
const problemOf = (page, label) =>
  page.locator('.field', { has: page.getByLabel(label) }).getByRole('alert');

/** All that the tab has stored, for itself and for the browser. */
const stored = (page) => page.evaluate(() => JSON.stringify([localStorage, sessionStorage]));
const tokenOf = (page) =>
  page.evaluate(async () => (await import('/js/net/players.js')).currentPlayer().token);

async function useCode(page, code) {
  await page.locator('details:has(input.code)').evaluate((box) => (box.open = true));
  await page.getByLabel('Link code or recovery key').fill(code);
  await press(page, 'Sign in');
}

hallTest('a player moves to a phone, is renamed, signs it out and comes back', async (hall) => {
  const desk = await hall.arrive('Ada');
  await ask(desk, { type: 'create', game: 'pig', bots: ['hold20'] });
  await follow(desk, /^Ada$/);
  await press(desk, 'Get a link code');
  const link = await desk.getByLabel('Link to open').inputValue();
  const phone = await hall.newPage(PHONE);
  await phone.goto(link);
  await phone.getByRole('button', { name: 'Sign in' }).dblclick();
  await sees(phone, 'Pig against House');

  await desk.getByLabel('Your name').fill('A\u202Eda');
  await press(desk, 'Rename');
  await problemOf(desk, 'Your name').getByText('That name has a line break or a hidden').waitFor();
  await assertAccessible(desk);
  await desk.getByLabel('Your name').fill('Countess');
  await press(desk, 'Rename');
  await signedIn(phone, 'Countess');

  desk.on('dialog', (dialog) => dialog.accept());
  await press(desk, 'Sign the others out');
  await headline(phone, 'This server does not know Countess');
  await useCode(phone, link);
  await problemOf(phone, 'Link code').getByText('works once').waitFor();
  await assertAccessible(phone);
  await sees(desk, 'The others are signed out');
  await press(desk, 'Make a recovery key');
  await useCode(phone, (await desk.getByLabel('Your recovery key').inputValue()).toLowerCase());
  await signedIn(phone, 'Countess');
});

hallTest('a ninth name keeps the first, and a name is said to make a new player', async (hall) => {
  const page = await hall.arrive('First');
  await page.evaluate(async () => {
    const { choose } = await import('/js/net/players.js');
    for (const token of '2345678') choose({ name: `Player ${token}`, token });
  });
  await press(page, 'Switch');
  await sees(page, 'A name makes a new player');
  await signUp(page, 'Ninth');
  await press(page, 'Switch');
  await page.getByLabel('Your name').fill('First');
  await sees(page, 'this would make a second');
  await press(page, 'Continue as First');
  await signedIn(page, 'First');
  assert.equal((await ask(page, { type: 'mine' })).type, 'mine');
});

hallTest('a server on the wrong store costs no tab its player', async (hall) => {
  const ada = await hall.arrive('Ada', '/', PHONE);
  const table = await openTable(ada, { game: 'slop', bots: ['simple'] });
  const second = await newTab(ada);
  await sees(second, 'SLOP against House');
  const token = await tokenOf(ada);
  await hall.server.crash();
  await hall.server.start('wrong', '--hello-seconds', '1');
  for (const tab of [ada, second]) await tab.getByText(/(no longer knows|not know) Ada/).waitFor();
  assert.ok((await stored(ada)).includes(token));

  await second.reload();
  await press(second, 'Try again');
  await sees(second, 'still does not know');
  await assertAccessible(second);
  await press(second, 'Play as someone new');
  await signUp(second, 'Stopgap');

  await hall.server.crash();
  await hall.server.start();
  await ada.locator('.table-title', { hasText: table }).waitFor();
  await headline(second, 'This server does not know Stopgap');
  await press(second, 'Continue as Ada');
  await sees(second, 'SLOP against House');

  await press(second, 'Switch', 'Continue as Stopgap');
  assert.match(await pressAndAgree(second, 'Forget this player'), /forget Stopgap/);
  await headline(second, 'Pull up a chair');
  assert.doesNotMatch(await stored(second), /Stopgap/);
  hall.forgiveFailedConnections();
});

hallTest('a key used at an old copy of the store does not cost the token', async (hall) => {
  const elsewhere = await hall.arrive('Ada');
  const { key } = await ask(elsewhere, { type: 'recovery_key' });
  await hall.server.command('backup', 'copy.db', 'data');
  await hall.server.command('restore', 'copy.db', 'old');
  const phone = await hall.newPage(PHONE);
  await phone.goto(`/#/link/${key}`);
  await press(phone, 'Sign in');
  await signedIn(phone, 'Ada');
  await ask(phone, { type: 'rename', name: 'Countess' });
  await signedIn(phone, 'Countess');

  await hall.server.crash();
  await hall.server.start('old');
  await useCode(phone, key);
  await signedIn(phone, 'Ada');
  await hall.server.crash();
  await hall.server.start();
  await signedIn(phone, 'Countess');
  hall.forgiveFailedConnections();
});

hallTest('a recovery key is replaced only on purpose, and never becomes a name', async (hall) => {
  const ada = await hall.arrive('Ada', '/#/me', PHONE);
  const { key: saved } = await ask(ada, { type: 'recovery_key' });
  const other = await hall.newPage(PHONE);
  await other.goto('/');
  async function signInByName(text) {
    await other.getByLabel('Your name').fill(text);
    await press(other, 'Enter the hall');
    await signedIn(other, 'Ada');
    await press(other, 'Switch');
  }

  await press(ada, 'Make a recovery key'); // Nobody agrees to its question.
  await absent(ada.getByLabel('Your recovery key'));
  await signInByName(saved);

  const questions = [];
  ada.on('dialog', (dialog) => questions.push(dialog.message()) && dialog.accept());
  await ada.getByRole('button', { name: 'Make a recovery key' }).dblclick();
  await sees(ada, 'Save it now');
  assert.deepEqual(questions, [
    'Any recovery key that you have saved will stop working. Make a new one?',
  ]);
  await absent(ada.getByRole('button', { name: 'Make a recovery key' }));
  const key = await ada.getByLabel('Your recovery key').inputValue();
  const download = ada.waitForEvent('download');
  await follow(ada, 'Save as a file');
  await signInByName(readFileSync(await (await download).path(), 'utf8'));
  await signInByName(`${key.slice(0, 14)}\r\n  ${key.slice(14).toLowerCase()}\n`);
  await signInByName(key.replaceAll('-', ' '));
  await signInByName((await ask(ada, { type: 'link' })).code);
  await other.getByLabel('Your name').fill(saved);
  await press(other, 'Enter the hall');
  await problemOf(other, 'Link code').getByText('no recovery key').waitFor();
  assert.equal(await other.getByRole('button', { name: 'Continue as' }).count(), 1);

  await ada.getByLabel('Your name').fill(key);
  await press(ada, 'Rename');
  await problemOf(ada, 'Your name').getByText('must stay secret').waitFor();
  await signedIn(ada, 'Ada');
});

hallTest('signing out takes one player from every tab, with all that was theirs', async (hall) => {
  const bob = await hall.arrive('Bob');
  const ada = await newTab(bob);
  await press(ada, 'Switch');
  await signUp(ada, 'Ada');
  const table = await openTable(ada, { game: 'slop', bots: ['simple'] });
  await takeTurn(ada);
  await press(ada, 'Mute');
  const [token, { asker }] = await Promise.all([tokenOf(ada), ask(ada, { type: 'mine' })]);
  const asleep = await newTab(ada, `/#/table/${table}`);
  await signedIn(asleep, 'Ada');
  await asleep.goto('about:blank');
  const account = await newTab(ada, '/#/me');

  await press(account, 'Sign out'); // Nobody agrees to its question.
  assert.ok((await stored(account)).includes(token));
  assert.match(await pressAndAgree(account, 'Sign out'), /Without a recovery key.*gone for good/);
  await headline(ada, 'Pull up a chair');
  await asleep.goto('/');
  await account.reload();
  for (const tab of [ada, asleep, account]) {
    await tab.getByRole('button', { name: 'Continue as Bob' }).waitFor();
    assert.doesNotMatch(await stored(tab), new RegExp(`Ada|${token}|${asker}`));
  }
  await bob.reload();
  await signedIn(bob, 'Bob');
});

hallTest('a banned player keeps nobody else out of the browser', async (hall) => {
  const page = await hall.arrive('Ada', '/', PHONE);
  await press(page, 'Switch');
  await signUp(page, 'Mal');
  await hall.server.order('ban', { who: (await ask(page, { type: 'mine' })).asker });
  await sees(page, 'You are banned');
  const tab = await newTab(page);
  await sees(tab, 'You are banned');
  await assertAccessible(tab);
  await press(tab, 'Continue as Ada');
  await signedIn(tab, 'Ada');
  await press(page, 'I am someone else');
  await signUp(page, 'Cy');
});
