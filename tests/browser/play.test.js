// Whole games, played as people would.

import assert from 'node:assert/strict';

import {
  assertAccessible,
  events,
  hallTest,
  headline,
  openTable,
  PHONE,
  press,
  sees,
  signUp,
} from './hall.js';

const MARKUP = '<img src=x onerror=alert(1)>';
const SHORT_BOARD = {
  snakes: [[16, 9]],
  ladders: [
    [5, 20],
    [8, 100],
  ],
};

hallTest('two browsers and a terminal finish a game, through a reload', async (hall) => {
  const ada = await hall.arrive('Ada', '/', { reducedMotion: 'no-preference' });
  const practice = { dice: [[3, 6], [3], [5]] };
  const table = await openTable(ada, {
    game: 'slop',
    seats: 3,
    options: { board: SHORT_BOARD },
    practice,
  });
  const link = await ada.getByLabel('Invite link').inputValue();
  assert.equal(link, `${hall.server.url}/#/table/${table}`);
  const friend = await hall.arrive(MARKUP, link, PHONE);
  await sees(ada, `${MARKUP} sits down.`);
  const terminal = hall.server.playInTerminal('Tim', table, ['roll', 'toggle']);

  await press(ada, 'Roll', 'Keep');
  await press(friend, 'Roll');
  await sees(ada, `${MARKUP} knocks Ada back from 3 to 2.`);
  await ada.reload();
  await ada
    .getByRole('listitem')
    .filter({ hasText: /Ada.*you.*square 2/ })
    .waitFor();
  await assertAccessible(friend);
  await press(friend, 'Reverse');
  await headline(ada, 'Your turn');
  await ada.keyboard.press('r');

  await headline(ada, 'You win!');
  await headline(friend, 'Ada wins!');
  await friend.getByRole('img', { name: 'up: 1, down: 0' }).waitFor();
  const { output, status } = await terminal;
  assert.equal(status, 0);
  const told = await events(friend);
  assert.ok(
    told.includes(
      'Ada rolls a 6. Ada moves from 2 to 8. Ada goes up the ladder from 8 to 100. Ada wins!',
    ),
  );
  for (const sentence of told.slice(2).flatMap((line) => line.split(/(?<=\.) /))) {
    assert.ok(output.includes(sentence), `the terminal also says: ${sentence}`);
  }
  for (const page of [ada, friend]) assert.equal(await page.locator('main img').count(), 0);
  await assertAccessible(friend);
});

hallTest(
  'from the front door to a game, with a guest in the same browser and a spectator',
  async (hall) => {
    const ada = await hall.newPage(PHONE);
    await ada.goto('/');
    await ada.getByLabel('Your name').fill('x'.repeat(33));
    await press(ada, 'Enter the hall');
    await sees(ada, 'That name is too long');
    await assertAccessible(ada);
    await signUp(ada, 'Ada');

    await ada
      .getByRole('region', { name: 'SLOP' })
      .getByRole('link', { name: 'New table' })
      .click();
    await ada.getByLabel('Seats').selectOption('4');
    await ada.getByLabel('Time to act').selectOption('5 minutes');
    await ada.getByText('A board of your own').click();
    await ada.getByLabel('Snakes, from').fill('30-20');
    await ada.getByLabel('Ladders, from').fill('20-30');
    await press(ada, 'Open the table');
    await sees(ada, 'cannot be played');
    await assertAccessible(ada);
    await ada.getByLabel('Ladders, from').fill('40-60');
    await press(ada, 'Open the table');
    await ada.getByRole('img', { name: 'The board: snake 30 to 20, ladder 40 to 60' }).waitFor();
    await assertAccessible(ada);

    const opening = ada.context().waitForEvent('page');
    await ada.getByRole('link', { name: 'Join as someone else' }).click();
    const bob = await signUp(await opening, 'Bob');
    await sees(ada, 'Bob sits down.');
    await ada.reload();

    const eve = await hall.arrive('Eve');
    await sees(eve, 'Ada, Bob');
    await assertAccessible(eve);
    await eve.getByRole('link', { name: 'Watch' }).click();
    await sees(eve, 'Watching');

    await press(ada, 'Fill with bots');
    await headline(bob, 'Ada to roll');
    await ada.getByRole('timer').waitFor();
    await press(ada, 'Roll', 'Reverse');
    await sees(eve, 'REVERSED');
    assert.equal(await eve.getByRole('button', { name: 'Roll' }).count(), 0);

    bob.on('dialog', (dialog) => dialog.accept());
    await press(bob, 'Leave table');
    await sees(ada, 'Bob leaves the table.');
    await headline(ada, 'Your turn');
  },
);

hallTest('seats close up when the host starts early, and a latecomer watches', async (hall) => {
  const ada = await hall.arrive('Ada');
  const path = `/#/table/${await openTable(ada, { game: 'slop', seats: 4, private: true })}`;
  const bob = await hall.arrive('Bob', path);
  await sees(ada, 'Bob sits down.');
  const cy = await hall.arrive('Cy', path);
  await sees(ada, 'Cy sits down.');
  await press(bob, 'Leave table');
  await sees(ada, 'Bob leaves the table.');
  await press(ada, 'Start now', 'Roll', 'Keep');
  await press(cy, 'Roll');
  await sees(ada, 'Cy rolls');

  await bob.goto(path);
  await sees(bob, 'Watching');
  await bob.goto('/#/table/0000-0000');
  await sees(bob, 'There is no table 0000-0000');
  await assertAccessible(bob);
  await cy.goto('/#/');
  await cy.getByRole('link', { name: 'Go back' }).click();
  await headline(cy, 'Reverse the paths?');
});

hallTest('chat, mute, replay and rematch', async (hall) => {
  const ada = await hall.arrive('Ada');
  const options = { board: SHORT_BOARD, toggle: false };
  const table = await openTable(ada, { game: 'slop', options, practice: { dice: [[2, 6], [5]] } });
  const bob = await hall.arrive('Bob', `/#/table/${table}`);
  const say = async (page, text) => {
    await page.getByLabel('Message').fill(text);
    await page.keyboard.press('Enter');
    await sees(page, text);
  };
  await say(bob, MARKUP);
  await sees(ada, `Bob (seat 2) ${MARKUP}`);
  await press(ada, 'Mute');
  await say(bob, 'Hurry up');
  await press(ada, 'Roll');
  await press(bob, 'Roll');
  await press(ada, 'Roll', 'Unmute');
  assert.equal(await ada.getByText('Hurry up').count(), 0);

  await press(ada, 'Rematch');
  await headline(ada, 'Waiting for Bob');
  await sees(bob, 'Ada wants a rematch.');
  await bob.getByRole('link', { name: 'Watch the replay' }).click();
  await sees(bob, '0 / 4');
  await bob.getByRole('slider').fill('3');
  await sees(bob, 'square 20');
  await assertAccessible(bob);
  await press(bob, 'Back');
  await headline(bob, 'Bob to roll');
  await press(bob, 'Play');
  await headline(bob, 'Ada wins!');

  await bob.getByRole('link', { name: 'To the table' }).click();
  await press(bob, 'Join the rematch');
  await headline(bob, 'Your turn');
  await headline(ada, 'Bob to roll');
  assert.equal(bob.url(), ada.url());
});

hallTest(
  'Chuck-a-Luck: bets, a stake that is too high, top-ups and the last round',
  async (hall) => {
    const ada = await hall.arrive('Ada', '/', PHONE);
    await openTable(ada, { game: 'chuck', practice: { dice: [[1, 1, 1, 6, 6, 2]] } });
    await press(ada, 'twos', 'threes', 'fours', 'fives', 'sixes', 'small', 'large', 'Roll');
    await sees(ada, 'Ada staked 7, and gets 0 back.');
    await ada.keyboard.type('1689');
    await sees(ada, 'More bets than credits');
    await ada.getByRole('img', { name: 'Blank dice' }).waitFor();
    await assertAccessible(ada);
    await press(ada, 'ones');
    await sees(ada, 'Ada takes back the bet on ones.');
    await press(ada, 'Roll');
    await sees(ada, 'Total 14. Won: ');
    await press(ada, 'Add 10 credits');
    await sees(ada, '15 credits');

    await openTable(ada, {
      game: 'chuck',
      bots: ['simple'],
      options: { rounds: 1 },
      practice: { dice: [[6, 6, 6]] },
    });
    await headline(ada, 'Round 1 of 1');
    await press(ada, 'sixes', 'Roll');
    await headline(ada, 'You win!');
    await ada.getByRole('link', { name: 'Watch the replay' }).click();
    await ada.getByRole('slider').press('End');
    await sees(ada, '20 credits');
  },
);

hallTest('however slow the animation, no more than six updates wait for it', async (hall) => {
  const page = await hall.arrive('Ada', '/', { reducedMotion: 'no-preference' });
  const backlogs = await page.evaluate(async () => {
    const { Pacer } = await import('/js/table/pacer.js');
    let begun = 0;
    const pacer = new Pacer((_, tween) => {
      begun++;
      return tween(Infinity);
    });
    const waiting = [];
    for (let pushed = 1; pushed <= 20; pushed++) {
      pacer.push({});
      await new Promise(requestAnimationFrame);
      waiting.push(pushed - begun);
    }
    return waiting;
  });
  assert.equal(Math.max(...backlogs), 6);
});

hallTest('a spectator follows bots that never pause, and the events stay bounded', async (hall) => {
  const eve = await hall.arrive('Eve', '/', { reducedMotion: 'no-preference' });
  const fields = { game: 'slop', seats: 8, bots: Array(7).fill('simple'), practice: { seed: 1 } };
  const table = await openTable(eve, fields);
  const tab = await eve.context().newPage();
  await tab.goto(`/#/watch/${table}`);
  await sees(tab, 'Watching');
  eve.on('dialog', (dialog) => dialog.accept());
  await press(eve, 'Leave table');
  await headline(tab, /wins!/);
  assert.equal((await events(tab)).length, 100);
});
