// What the page makes of the games' descriptions.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';

import {
  hallTest,
  headline,
  intercept,
  openTable,
  press,
  redescribe,
  sees,
  signUp,
} from './hall.js';

const offered = (page, label) => page.getByLabel(label).locator('option').allTextContents();

/** A new player, and the `create` requests that the page will have sent. */
async function arriveAtForm(page, game) {
  const requests = [];
  await intercept(page, {
    toServer(message) {
      if (message.type === 'create') requests.push(message);
      return message;
    },
  });
  await signUp(page, 'Ada', `/#/new/${game}`);
  return requests;
}

test('no file of the client names a game, outside that game’s folder', () => {
  const root = new URL('../../server/web/static/', import.meta.url);
  const files = readdirSync(root, { recursive: true }).filter((path) =>
    /\.(js|css|html)$/.test(path),
  );
  for (const game of ['slop', 'chuck', 'pig', 'yacht', 'farkle']) {
    for (const path of files.filter((path) => !path.startsWith(`js/games/${game}/`)))
      assert.doesNotMatch(
        readFileSync(new URL(path, root), 'utf8'),
        new RegExp(`\\b${game}\\b`, 'i'),
        path,
      );
  }
});

hallTest('the form offers only what is possible, and sends only what was changed', async (hall) => {
  const ada = await hall.newPage();
  const requests = await arriveAtForm(ada, 'slop');
  await ada.getByLabel('Seats').selectOption('3');
  await ada.getByLabel('Bots among them').selectOption('2');
  assert.ok(!(await offered(ada, 'How the bots play')).includes('perfect'));
  await ada.getByLabel('Seats').selectOption('2');
  assert.deepEqual(await offered(ada, 'Bots among them'), ['0', '1']);
  await ada.getByLabel('How the bots play').selectOption('perfect');
  await sees(ada, 'Makes the best choice there is.');
  await ada.getByText('A board of your own').click();
  const snakes = ada.locator('.field', { hasText: 'Snakes, from' });
  for (const [typed, told] of [
    ['16 to 8', 'Write pairs of squares, such as 16-8, 98-79.'],
    ['16-8, 101-5', '101-5 is off the board, which runs from 1 to 100.'],
    ['8-16', 'must have its head above its tail.'],
  ]) {
    await snakes.getByRole('textbox').fill(typed);
    await press(ada, 'Open the table');
    await snakes.getByRole('alert').getByText(told).waitFor();
  }
  requests.length = 0;
  await snakes.getByRole('textbox').clear();
  await ada.getByLabel('Finish').selectOption('exact');
  await ada.getByLabel('Dice per roll').selectOption('2');
  await ada.getByLabel('Finish').waitFor({ state: 'hidden' });
  await press(ada, 'Open the table');
  await headline(ada, 'Your turn');

  await ada.goto('/#/new/chuck');
  await ada.getByRole('spinbutton', { name: 'Rounds' }).fill('3');
  await press(ada, 'Open the table');
  await headline(ada, 'Round 1 of 3');

  await ada.goto('/#/new/pig');
  await ada.getByLabel('Time to act').selectOption('1 minute');
  await ada.getByLabel('Bots among them').selectOption('1');
  await press(ada, 'Open the table');
  await headline(ada, 'Your turn');
  await ada.goto('/#/');
  await ada.getByRole('region', { name: 'Pig' }).getByRole('button').click();
  await headline(ada, 'Your turn');
  assert.deepEqual(
    requests.map(({ options, bots, turn_seconds: clock }) => ({ options, bots, clock })),
    [
      { options: { dice: 2 }, bots: ['perfect'], clock: 0 },
      { options: { rounds: 3 }, bots: [], clock: undefined },
      { options: {}, bots: ['hold20'], clock: 60 },
      { options: undefined, bots: ['hold20'], clock: 0 },
    ],
  );
});

hallTest('a game whose script is missing gets the plain form and view', async (hall) => {
  const ada = await hall.newPage();
  await redescribe(ada, ({ slop }) => (slop.view.script = 'js/games/gone.js'));
  const requests = await arriveAtForm(ada, 'slop');
  await ada.getByLabel('Bots among them').selectOption('1');
  await ada.getByLabel('Snakes, from head to tail 1 2').fill('7');
  await press(ada, 'Open the table');
  await sees(ada, 'Paths reversed');
  assert.deepEqual(requests[0].options.board.snakes[0], [16, 7]);
  assert.match(hall.errors.pop(), /404/);
});

hallTest('the descriptions are fetched until they come, and then never again', async (hall) => {
  const ada = await hall.newPage();
  let fetches = 0;
  await ada.route('**/v1/games', (route) => (++fetches === 1 ? route.abort() : route.continue()));
  await signUp(ada, 'Ada', '/');
  await ada
    .getByRole('region', { name: 'Pig' })
    .getByRole('button', { name: 'Play the house' })
    .click();
  await headline(ada, 'Your turn');
  await openTable(ada, { game: 'chuck' });
  assert.equal(fetches, 2);
  assert.match(hall.errors.pop(), /ERR_FAILED/);
});
