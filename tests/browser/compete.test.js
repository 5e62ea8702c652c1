// Matchmaking, ratings, invitations and analysis.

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
  playPig,
  press,
  sees,
  signUp,
} from './hall.js';

/** Answers with the log as the first release wrote it. */
async function asFormat1(route) {
  const lines = (await (await route.fetch()).text()).trim().split('\n');
  const newer = { at: undefined, outcome: undefined, format: undefined };
  const old = lines.map((line) => `${JSON.stringify({ ...JSON.parse(line), ...newer })}\n`);
  await route.fulfill({ body: old.join('') });
}

hallTest('a match outlasts a restart, and leaving it is a rated loss', async (hall) => {
  const ada = await hall.arrive('Ada', '/', PHONE);
  await press(ada, 'Find an opponent');
  await sees(ada, 'Your rating is 1500');
  await assertAccessible(ada);
  await hall.server.crash();
  await sees(ada, 'Offline');
  await hall.server.start();

  const bob = await hall.arrive('Bob');
  await press(bob, 'Find an opponent');
  for (const page of [ada, bob]) await sees(page, 'This game is rated');
  const asked = bob.waitForEvent('dialog').then((dialog) => dialog.accept().then(() => dialog));
  await press(bob, 'Leave table');
  assert.match((await asked).message(), /leaving is a loss/);
  await sees(ada, 'Bob leaves, and so loses.');
  await headline(ada, 'You win!');
  await headline(bob, 'Ada wins!');
  await sees(bob, /Your rating: 1500 → 1\d{3} \(−\d+\)/);

  // Whoever comes later is told the winner and the reason, and needs no log for it.
  const eve = await hall.newPage();
  await eve.route('**/log', (route) => route.abort());
  await signUp(eve, 'Eve', ada.url());
  await headline(eve, 'Ada wins!');
  await sees(eve, 'Bob leaves, and so loses.');
  await sees(eve, /Ada’s rating: 1500 → 1\d{3} \(\+\d+\)/);

  await ada.goto('/#/leaderboard');
  await ada.getByRole('row', { name: /^1 Ada you provisional 1 game \d+ 1\d{3} ±\d+$/ }).waitFor();
  await sees(ada, 'won against Bob');
  await assertAccessible(ada);
  await ada.route('**/log', asFormat1);
  await follow(ada, 'Replay');
  await headline(ada, /to roll/);
  await ada.getByRole('slider').press('End');
  await headline(ada, 'Ada wins!');
  hall.forgiveFailedConnections();
});

hallTest('Cancel leaves the queue, and the house comes to one who asks for it', async (hall) => {
  const ada = await hall.arrive('Ada');
  const bob = await hall.arrive('Bob');
  await press(ada, 'Find an opponent');
  await sees(ada, 'Your rating is');
  await press(ada, 'Cancel');
  await bob.getByLabel('Take the house').check();
  await press(bob, 'Find an opponent');
  await headline(bob, 'Your turn');
  await absent(bob.getByText('Rated', { exact: true }));
  await ada.getByRole('button', { name: 'Find an opponent' }).waitFor();
});

hallTest('an invitation reaches any screen, and can be taken or declined', async (hall) => {
  const teacher = await hall.arrive('Tess');
  const ada = await hall.arrive('Ada', '/#/leaderboard', PHONE);
  const bob = await hall.arrive('Bob');
  await sees(ada, 'Nobody is rated yet');
  const players = [];
  for (const page of [ada, bob]) players.push((await ask(page, { type: 'list' })).asker);
  await ask(teacher, { type: 'create', game: 'slop', players });

  await sees(ada, 'Tess invites you to SLOP.');
  await assertAccessible(ada);
  await follow(ada, 'Take your seat');
  await sees(ada, 'Reserved seat');
  await absent(ada.getByRole('button', { name: /start/i }));
  await absent(ada.getByRole('textbox', { name: 'Invite link' }));
  await absent(ada.getByRole('link', { name: 'Take your seat' }));
  await bob.reload();
  await sees(bob, 'A seat is reserved for you at SLOP.');
  await assertAccessible(bob);
  bob.on('dialog', (dialog) => dialog.accept());
  await press(bob, 'Decline');
  await sees(ada, 'The game is called off.');

  const { table } = await ask(teacher, { type: 'create', game: 'slop', players });
  await press(ada, 'Later');
  await absent(ada.getByRole('link', { name: 'Take your seat' }));
  await bob.getByRole('link', { name: `Accept ${table}` }).waitFor();
  await ask(teacher, { type: 'leave', table });
  await bob.getByRole('heading', { name: 'Invitations' }).waitFor({ state: 'hidden' });

  await ask(teacher, { type: 'create', game: 'slop', players });
  await follow(ada, 'Take your seat');
  await follow(bob, 'Accept');
  await headline(bob, 'Ada to roll');

  // A notice moves no button of a game under way.
  const place = () => ada.getByRole('button', { name: /^Roll/ }).boundingBox();
  await headline(ada, /Your turn/);
  const { y } = await place();
  await ask(teacher, { type: 'create', game: 'slop', players });
  await sees(ada, 'Tess invites you to SLOP.');
  assert.equal((await place()).y, y);
});

hallTest('a spectator sees the chances, and the review tells luck from decisions', async (hall) => {
  const ada = await hall.arrive('Ada', '/', PHONE);
  // By keeping the paths, Bob leaves Ada one roll from a ladder to 100.
  const options = { board: { snakes: [[16, 9]], ladders: [[6, 100]] } };
  const practice = { dice: [[2, 4], [1]] };
  const table = await openTable(ada, { game: 'slop', seats: 3, options, practice });
  const bob = await hall.arrive('Bob', `/#/table/${table}`);
  const eve = await hall.arrive('Eve', `/#/watch/${table}`);
  await sees(eve, 'Watching');
  await sees(bob, 'Waiting for players');
  await absent(bob.getByRole('button', { name: 'Start now' }));
  await press(ada, 'Start now');
  await headline(eve, 'Chances of winning');
  await assertAccessible(eve);

  await press(ada, 'Roll', 'Keep');
  await press(bob, 'Roll');
  await headline(bob, 'Reverse the paths?');
  const { chances } = await ask(eve, { type: 'analysis', table });
  await sees(eve, `${(100 * chances[0]).toFixed(1)}%`);
  await absent(ada.getByText('Chances of winning'));
  await press(bob, 'Keep');
  await press(ada, 'Roll');

  await sees(bob, /^Turn 2: keeping cost you [\d.]+ points\.$/);
  await sees(eve, /^Turn 2: keeping cost Bob/);
  await ada.getByRole('img', { name: /to 100% after turn 3/ }).waitFor();
  await bob.getByRole('img', { name: /to 0% after turn 3/ }).waitFor();
  await assertAccessible(ada);
  await follow(ada, 'Watch the replay');
  await sees(ada, '0 /');
  await headline(ada, 'Review');
});

hallTest(
  'Pig is rated through its own queue, and SLOP’s ratings stay as they were',
  async (hall) => {
    const ada = await hall.arrive('Ada', '/', PHONE);
    const bob = await hall.arrive('Bob');
    for (const page of [ada, bob]) {
      await page.getByRole('combobox', { name: 'Game' }).selectOption('Pig');
      await press(page, 'Find an opponent');
    }
    await Promise.all([ada, bob].map(playPig));
    const change = /rating: 1500 → 1\d{3} \([+−]\d+\)/i;
    for (const page of [ada, bob]) await sees(page, new RegExp(`Your ${change.source}`));
    await assertAccessible(ada);

    await follow(ada, 'Dicehall');
    await follow(ada, 'Leaderboard');
    await headline(ada, 'Pig ratings');
    await ada.getByRole('row', { name: /Ada you/ }).waitFor();
    await ada
      .getByRole('listitem')
      .filter({ hasText: /against Bob.*Pig/ })
      .getByText(change)
      .waitFor();
    await follow(ada, 'SLOP');
    await sees(ada, 'Nobody is rated yet');
  },
);
