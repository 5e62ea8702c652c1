// The view that any game gets.

import assert from 'node:assert/strict';

import {
  absent,
  assertAccessible,
  events,
  follow,
  hallTest,
  headline,
  intercept,
  openTable,
  PHONE,
  playPig,
  press,
  redescribe,
  sees,
  signUp,
} from './hall.js';

const seatRow = (page, hasText) => page.getByRole('listitem').filter({ hasText }).waitFor();

hallTest('Pig is played to the end with its proofs checked, and replayed', async (hall) => {
  const ada = await hall.arrive('Ada', '/#/new/pig', PHONE);
  await ada.getByLabel('Bots among them').selectOption('1');
  await ada.getByLabel('Points to win').fill('10');
  await press(ada, 'Open the table');
  await headline(ada, 'Your turn');
  await press(ada, 'Rules');
  await sees(ada, 'Points to win: 10.');
  await assertAccessible(ada);
  await press(ada, 'Close');
  await playPig(ada);

  await headline(ada, /wins?!/);
  const told = await events(ada);
  const rolls = told.filter((line) => line.includes(' rolls '));
  assert.match(rolls[0], /^Ada rolls a \d\./);
  await sees(ada, 'and nobody could have chosen one');
  assert.match(told.at(-1), /banks \d+, and has \d+\. .* wins!/);
  await sees(ada, 'Faces rolled');

  await follow(ada, 'Watch the replay');
  await headline(ada, 'Ready to begin');
  await press(ada, 'Next');
  await ada.getByRole('figure', { name: 'Ada rolled' }).waitFor();
  await ada.getByRole('slider').press('End');
  await headline(ada, /wins!/);
  await seatRow(ada, /Score \d\d/);
});

hallTest(
  'a double tap rolls once, and a reload or a latecomer finds the position',
  async (hall) => {
    const ada = await hall.arrive('Ada');
    const practice = { dice: [[4, 5, 6]] };
    const table = await openTable(ada, { game: 'pig', practice });
    await hall.arrive('Bob', `/#/table/${table}`);
    const roll = ada.getByRole('button', { name: 'Roll' });
    await headline(ada, 'Your turn');
    // Twice before the answer comes, and then the second half of a slower double tap.
    await roll.evaluate((button) => [button.click(), button.click()]);
    await ada.getByRole('figure', { name: 'You rolled' }).getByLabel('Dice: 4').waitFor();
    await roll.dispatchEvent('click', { detail: 2 });
    await ada.keyboard.press('h');
    await seatRow(ada, /Ada.*Score 4/);

    await ada.reload();
    await headline(ada, 'Bob to play');
    await seatRow(ada, /Ada.*Score 4/);
    const eve = await hall.arrive('Eve', ada.url());
    await seatRow(eve, /Ada.*Score 4/);
    await absent(eve.getByRole('button', { name: 'Roll' }));
  },
);

hallTest('Chuck-a-Luck without its mat: arguments outlast the moves of others', async (hall) => {
  const ada = await hall.newPage(PHONE);
  await redescribe(ada, ({ chuck }) => delete chuck.view.script);
  await signUp(ada, 'Ada', '/');
  const table = await openTable(ada, { game: 'chuck', practice: { dice: [[6, 6, 2]] } });
  await absent(ada.getByRole('button', { name: 'Sit out' }));
  await ada.getByRole('combobox', { name: /^On/ }).selectOption('sixes');
  await ada.getByLabel('Amount').fill('7');

  const bob = await hall.arrive('Bob', `/#/table/${table}`);
  await press(bob, 'Roll');
  await sees(ada, 'Bob is ready.');
  await ada.keyboard.press('Enter');
  await sees(ada, 'Ada adds 7 credits.');
  await press(ada, 'Bet');
  await seatRow(ada, /Ada.*Credits 17.*Bets sixes/);
  await press(ada, 'Roll');
  await ada.getByRole('figure', { name: 'Rolled for all' }).getByLabel('Dice: 6, 6, 2').waitFor();
});

hallTest(
  'every kind of argument has a control, and live choices replace the schema’s',
  async (hall) => {
    const ada = await hall.newPage(PHONE);
    const list = { type: 'array', maxItems: 2, items: { type: 'integer' } };
    await redescribe(ada, ({ pig }) => {
      delete pig.view;
      pig.actions[0].arguments = {
        keep: { ...list, title: 'Keep', uniqueItems: true },
        aim: { title: 'Aim', type: 'integer' },
        steps: { ...list, title: 'Steps' },
        boldly: { title: 'Boldly', type: 'boolean' },
        cry: { title: 'Cry', type: 'string' },
      };
    });
    const sent = [];
    await intercept(ada, {
      toServer(message) {
        const { keep, aim, steps, boldly, cry, ...rest } = message;
        if (message.type === 'act') sent.push({ keep, aim, steps, boldly, cry });
        return rest;
      },
      toPage(message) {
        const labels = message.state?.pot ? ['<b>a</b>', 'b'] : ['<b>a</b>', 'b', 'c'];
        const values = labels.map((label, value) => ({ value, label }));
        for (const turn of message.waiting ?? [])
          turn.choices = ['keep', 'aim'].map((argument) => ({ action: 'roll', argument, values }));
        return message;
      },
    });
    await signUp(ada, 'Ada', '/');
    await openTable(ada, { game: 'pig', bots: ['hold20'], practice: { dice: [[3, 4]] } });
    await ada.getByRole('term').getByText('scores').waitFor();

    const pick = (name) => ada.getByRole('checkbox', { name, exact: true });
    for (const name of ['<b>a</b>', 'b', 'c', 'Boldly']) await pick(name).check();
    await ada.getByLabel('Aim').selectOption('b');
    await press(ada, 'Add to Steps', 'Add to Steps');
    await ada.getByLabel('Steps 1').fill('5');
    await ada.getByLabel('Steps 2').fill('5');
    await ada.getByLabel('Cry').fill('ho');
    await assertAccessible(ada);
    await press(ada, 'Roll');
    assert.equal(
      await pick('<b>a</b>').evaluate((box) => box.validationMessage),
      'Pick at most 2.',
    );
    await pick('<b>a</b>').uncheck();
    await press(ada, 'Roll');
    await pick('c').waitFor({ state: 'detached' });
    await press(ada, 'Roll');
    await sees(ada, 'Ada rolls a 4.');
    const rest = { aim: 1, steps: [5, 5], boldly: true, cry: 'ho' };
    assert.deepEqual(sent, [
      { keep: [1, 2], ...rest },
      { keep: [1], ...rest },
    ]);
  },
);

hallTest('the clock counts from the server’s time, on a device that is 90 s off', async (hall) => {
  const ada = await hall.arrive('Ada');
  await openTable(ada, { game: 'pig', bots: ['hold20'], turn_seconds: 300 });
  for (const offset of [90_000, -90_000]) {
    const tab = await ada.context().newPage();
    await tab.addInitScript((ms) => {
      const { now } = Date;
      Date.now = () => now() + ms;
    }, offset);
    await tab.goto(ada.url());
    await headline(tab, 'Your turn');
    assert.match(await tab.getByRole('timer').textContent(), /^(4:\d\d|5:00)$/);
  }
});
