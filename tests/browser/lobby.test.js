// What the page tells a player of their own games, wherever they are.

import assert from 'node:assert/strict';

import {
  absent,
  ask,
  assertAccessible,
  follow,
  hallTest,
  headline,
  intercept,
  openTable,
  PHONE,
  press,
  sees,
  signUp,
  takeTurn,
} from './hall.js';

const gone = (locator) => locator.waitFor({ state: 'hidden' });
const row = (page, list, hasText) =>
  page.getByRole('list', { name: list }).getByRole('listitem').filter({ hasText });

/** Collects in `window.alerts` what would be heard and shown. */
function recordAlerts() {
  window.alerts = [];
  window.OscillatorNode.prototype.start = () => window.alerts.push('note');
  window.OscillatorNode.prototype.stop = () => {};
  ServiceWorkerRegistration.prototype.showNotification = (text) => window.alerts.push(text);
}

hallTest('my games come first and are live, and a turn is told on any screen', async (hall) => {
  const ada = await hall.newPage({ ...PHONE, permissions: ['notifications'] });
  await ada.addInitScript(recordAlerts);
  await signUp(ada, 'Ada', '/');
  const bob = await hall.arrive('<i>Bob</i>');
  const options = { toggle: false, board: { ladders: [[6, 100]] } };
  const practice = {
    dice: [
      [1, 1, 4],
      [3, 1],
    ],
  };
  const table = await openTable(bob, { game: 'slop', private: true, options, practice });
  await ask(ada, { type: 'join', table });
  const game = row(ada, 'In play', 'SLOP against <i>Bob</i>');
  await game.getByText('Waiting for <i>Bob</i>').waitFor();
  assert.ok((await game.boundingBox()).y < 200);

  await game.getByRole('link').focus();
  await press(bob, 'Roll');
  await game.getByText('Your turn').waitFor();
  await game.locator(':focus').waitFor();
  assert.equal(await ada.title(), '(1 waiting) Dicehall');
  assert.deepEqual(await ada.evaluate(() => window.alerts), []);
  await ada.getByText('Alert me').click();
  await ada.getByLabel('Play a sound').check();
  await ada.getByLabel('Show a notification').check();
  await ada.waitForFunction(() => window.alerts.length === 3);
  await assertAccessible(ada);

  await follow(ada, 'A game waits');
  await headline(ada, 'Your turn');
  await absent(ada.getByRole('link', { name: 'A game waits' }));
  await press(ada, 'Roll');
  await headline(bob, 'Your turn');
  await ada.goto('/#/leaderboard');
  await ada.evaluate(() => (window.alerts = []));
  await press(bob, 'Roll');
  await ada.waitForFunction(() => document.title === '(1 waiting) Leaderboard · Dicehall');
  await ada.waitForFunction(() => window.alerts.length === 3);
  assert.deepEqual(await ada.evaluate(() => window.alerts), ['note', 'note', 'Your turn at SLOP']);

  await follow(ada, 'Dicehall');
  await follow(ada, 'Go back');
  await press(ada, 'Roll');
  await headline(bob, 'Your turn');
  await follow(ada, 'Dicehall');
  await press(bob, 'Roll');
  await row(ada, 'Recent results', 'lost against <i>Bob</i>').waitFor();
  await absent(game);

  await press(bob, 'Rematch');
  await sees(ada, '<i>Bob</i> offers an unrated rematch at SLOP.');
  const offer = await ada.getByRole('link', { name: 'Accept' }).getAttribute('href');
  await ask(bob, { type: 'leave', table: offer.split('/').at(-1) });
  await gone(ada.getByText('offers an unrated rematch'));
});

hallTest('the queue tells a tab that lost its place, and warns of a second game', async (hall) => {
  const ada = await hall.arrive('Ada', '/', PHONE);
  await press(ada, 'Find an opponent');
  await sees(ada, 'Your rating is');
  const second = await ada.context().newPage();
  await intercept(second, {
    // As if a hundred others were ahead.
    toPage: (message) =>
      message.type === 'leaderboard'
        ? { ...message, players: message.players.slice(0, 1), you: { ...message.you, rank: 102 } }
        : message,
  });
  await second.goto('/');
  await press(second, 'Find an opponent');
  await sees(ada, 'looking in another tab');

  const bob = await hall.arrive('Bob');
  await press(bob, 'Find an opponent');
  await row(ada, 'In play', /against Bob.*Rated/).waitFor();
  const asked = ada.waitForEvent('dialog').then((dialog) => dialog.dismiss().then(() => dialog));
  await press(ada, 'Find an opponent');
  assert.match((await asked).message(), /in a rated game already/);
  await absent(ada.getByRole('button', { name: 'Cancel' }));

  await sees(second, 'This game is rated');
  await ask(ada, { type: 'leave', table: second.url().split('/').at(-1) });
  await row(ada, 'Recent results', /Rating: 1500 → 1\d{3} \(−\d+\)/).waitFor();
  await second.goto('/#/leaderboard');
  await sees(second, /Your rank is 102\. Players are ranked by score/);
  await second.getByRole('row', { name: /^102 Ada you provisional/ }).waitFor();
});

hallTest('a table with no clock says when it closes, and a move puts that off', async (hall) => {
  const ada = await hall.arrive('Ada', '/', { locale: 'en-GB', timezoneId: 'UTC' });
  const day = new Intl.DateTimeFormat('en-GB', { day: 'numeric', month: 'long', timeZone: 'UTC' });
  const closing = async (table) =>
    `Closes on ${day.format((await ask(ada, { type: 'watch', table, passive: true })).closes_at)}`;
  const { table: cup } = await ask(ada, { type: 'create_tournament', name: 'Cup' });
  const { table: timed } = await ask(ada, {
    type: 'create',
    game: 'pig',
    bots: ['hold20'],
    turn_seconds: 600,
  });
  const { table } = await ask(ada, { type: 'create', game: 'slop', bots: ['simple'] });
  await ada.reload();
  const row = (id) => ada.locator('.my-games li', { has: ada.locator(`[href$="${id}"]`) });
  await row(cup)
    .getByText(`${await closing(cup)} if nothing happens.`)
    .waitFor();
  await row(table)
    .getByText(`${await closing(table)} if nobody moves.`)
    .waitFor();
  await row(timed).waitFor();
  assert.doesNotMatch(await row(timed).textContent(), /Closes/);
  await ada.goto(`/#/tournament/${cup}`);
  await sees(ada, await closing(cup));

  // As if the table had stood still for all but an hour.
  const toPage = (message) =>
    message.seat === 0 ? { ...message, closes_at: message.at + 3_600_000 } : message;
  await intercept(ada, { toPage });
  await ada.goto(`/#/table/${table}`);
  await ada.reload();
  await sees(ada, /Closes on \d+ \w+, \d\d:\d\d, if nobody moves/);
  await takeTurn(ada);
  await sees(ada, `${await closing(table)} if nobody moves.`);
});

hallTest('a result whose log has expired says so', async (hall) => {
  const ada = await hall.arrive('Ada');
  const table = await openTable(ada, { game: 'slop', bots: ['simple'] });
  await hall.server.admin('close', table);
  // To the server, an expired table is one that it does not have.
  const toServer = (message) => (message.table ? { ...message, table: 'ZZZZ-ZZZZ' } : message);
  await intercept(ada, { toServer });
  await ada.goto('/#/leaderboard');
  await ada.reload();
  await ada.getByRole('link', { name: `Replay ${table}` }).click();
  await sees(ada, 'The log of this game has expired');
});
