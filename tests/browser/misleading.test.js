// What the page must say, and the ways that it must offer, for nobody to be misled.

import assert from 'node:assert/strict';

import {
  absent,
  ask,
  follow,
  hallTest,
  headline,
  openTable,
  PHONE,
  press,
  pressAndAgree,
  sees,
} from './hall.js';

hallTest('an entrant reads what they missed, and the organiser keeps the results', async (hall) => {
  const [olga, ada] = [await hall.arrive('Olga'), await hall.arrive('Ada', '/', PHONE)];
  const terms = { name: 'Cup', house: ['simple'], games_per_pair: 6, wait_seconds: 0 };
  const { table } = await ask(olga, { type: 'create_tournament', ...terms });
  const about = (type) => ({ type, table });
  await ask(ada, about('enter'));
  await ask(olga, about('enter'), about('start'));
  const missed = [];
  async function missOne() {
    // Olga's own games would keep Ada waiting, but the house is always free.
    for (let game; !game;) {
      const { games } = await ask(ada, about('tournament'));
      game = games.find((one) => one.status === 'playing' && !missed.includes(one.table));
      if (game) await ask(ada, { type: 'leave', table: missed[missed.push(game.table) - 1] });
    }
  }
  await missOne();
  await missOne();

  await ada.goto(`/#/tournament/${table}`);
  const warning = /You missed 2 games, and so lost to .+\. Miss a third in a row, and you are out/;
  await sees(ada, warning);
  await sees(ada, 'A game of the tournament Cup');
  await sees(ada, warning);
  await absent(ada.getByText(/round \d/i));
  await press(ada, 'OK');
  await ada.getByText(warning).waitFor({ state: 'hidden' });

  await olga.goto('/#/me');
  const { asker } = await ask(ada, { type: 'mine' });
  await ask(olga, about('withdraw'), { ...about('withdraw'), player: asker });
  await ada.goto(`/#/tournament/${table}`);
  await sees(ada, 'Finished');
  await olga.goto('/#/');
  await olga.getByRole('link', { name: `Results ${table}` }).click();
  await headline(olga, 'Final standings');
});

hallTest('the organiser takes an entrant back from the standings', async (hall) => {
  const [olga, ada, bob] = await Promise.all(['Olga', 'Ada', 'Bob'].map((one) => hall.arrive(one)));
  const terms = { name: 'Cup', house: ['simple'], wait_seconds: 0 };
  const { table } = await ask(olga, { type: 'create_tournament', ...terms });
  for (const page of [ada, bob]) await ask(page, { type: 'enter', table });
  await ask(olga, { type: 'start', table });
  const { asker } = await ask(ada, { type: 'mine' });
  await ask(olga, { type: 'withdraw', table, player: asker });
  await olga.goto(`/#/tournament/${table}`);
  await sees(olga, 'removed by the organiser');
  await press(olga, 'Ada', 'Take back into the tournament');
  await olga.getByText('removed by the organiser').waitFor({ state: 'detached' });
  const { games } = await ask(ada, { type: 'tournament', table });
  assert.ok(games.some(({ status }) => status !== 'over'));
});

hallTest('Chuck-a-Luck leads with the net, and has a replay and a way back', async (hall) => {
  const ada = await hall.arrive('Ada', '/', PHONE);
  const table = await openTable(ada, { game: 'chuck', practice: { dice: [1, 2, 2] } });
  for (const key of '1456') await ada.keyboard.press(key);
  await sees(ada, 'Bets: 4');
  await press(ada, 'Roll');
  await sees(ada, /^Net\s−2\. Total 5\. Won: ones\.$/);
  await follow(ada, 'Replay it so far');
  await ada.getByRole('slider').waitFor();
  await follow(ada, 'To the table');
  await pressAndAgree(ada, 'Leave table');
  await sees(ada, 'You left it.');
  await follow(ada, `Go back ${table}`);
  await sees(ada, 'Credits: ');
});

hallTest('SLOP’s preview tells of a knockback, and two dice draw no lines', async (hall) => {
  const ada = await hall.arrive('Ada', '/', PHONE);
  const board = { snakes: [[30, 9]], ladders: [[6, 40]] };
  const practice = { dice: [[3, 4]] };
  await openTable(ada, { game: 'slop', bots: ['simple'], options: { dice: 2, board }, practice });
  await press(ada, 'Roll');
  await sees(ada, 'A roll of 7 can knock you back. You end on 40 if kept, 6 if reversed.');
  assert.equal(await ada.locator('.prospects text').count(), 4);
  await absent(ada.locator('.prospects path'));
});

hallTest('the queue outlasts the leaderboard, and waiting is said to win', async (hall) => {
  await hall.server.crash();
  await hall.server.start('data', '--turn-seconds', '600');
  const [ada, bob] = [await hall.arrive('Ada', '/', PHONE), await hall.arrive('Bob')];
  await press(ada, 'Find an opponent');
  await follow(ada, 'Leaderboard');
  await headline(ada, 'Leaderboard');
  await sees(ada, 'Looking for an opponent at SLOP… Your rating is 1500.');
  await press(bob, 'Find an opponent');
  for (const page of [ada, bob]) await sees(page, 'This game is rated');
  await follow(bob, 'Dicehall');
  await sees(ada, 'Bob is away. Stay and play on: you win if their time runs out three times');
  await pressAndAgree(ada, 'Leave table');
  await sees(ada, 'Bob wins!');
  const rated = ada.url();
  const { table } = await ask(bob, { type: 'rematch', table: rated.split('/').at(-1) });
  await ask(bob, { type: 'start', table, bots: ['simple'] });
  await sees(ada, 'The rematch has begun.');
  assert.equal(ada.url(), rated, 'an opponent takes nobody anywhere');
  await follow(bob, 'All results');
  await headline(bob, 'Results');
  await sees(bob, 'won against Ada');
  await absent(bob.getByText('SLOP ratings'));
});

hallTest('a deleted player is not sent looking for a code', async (hall) => {
  const ada = await hall.arrive('Ada', '/', PHONE);
  await hall.server.order('delete', { player: (await ask(ada, { type: 'mine' })).asker });
  await sees(ada, 'If the player was deleted, no code or key brings them back');
  assert.equal(await ada.getByLabel('Link code or recovery key').isVisible(), false);
  await press(ada, 'Play as someone new');
  await ada.getByLabel('Your name').waitFor();
});
