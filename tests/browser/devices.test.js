// One player on several devices, and several players on one.

import assert from 'node:assert/strict';

import { ask, assertAccessible, follow, hallTest, PHONE, press, sees, signUp } from './hall.js';

const signedIn = (page, name) => page.getByRole('link', { name, exact: true }).waitFor();
const problemOf = (page, label) =>
  page.locator('.field', { has: page.getByLabel(label) }).getByRole('alert');

async function useCode(page, code) {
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
  await sees(phone, /no longer knows Countess on this device: it was signed out/);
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
