// Yacht, Farkle and an author's own game, by touch on a phone, with no code of their own in the page.

import assert from 'node:assert/strict';
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

import { assertAccessible, events, hallTest, headline, openTable, PHONE, sees } from './hall.js';

const move = (page, name) => page.getByRole('button', { name });
const die = (page, place) => move(page, `Die ${place} shows`);
const pressed = (page) => page.locator('.felt [aria-pressed="true"]').count();

/** Nothing sticks out of the window or of its own box. */
async function assertAllInSight(page) {
  const hidden = await page.evaluate(() => {
    scrollTo(0, 0);
    return [
      ...document.querySelectorAll('.scores, .scores :is(td, th, b), .felt .die, .moves button'),
    ]
      .filter((part) => {
        const { right, bottom } = part.getBoundingClientRect();
        return (
          right > innerWidth || bottom > innerHeight || part.scrollWidth > part.clientWidth + 1
        );
      })
      .map((part) => part.outerHTML.slice(0, 80));
  });
  assert.deepEqual(hidden, []);
}

hallTest('Yacht: held dice stay held, even after a reload, and rows are tapped', async (hall) => {
  const ada = await hall.arrive('Ada', '/', PHONE);
  await openTable(ada, { game: 'yacht', seats: 1, practice: { dice: [[3, 3, 5, 1, 3, 5, 5]] } });
  await move(ada, /^Roll/).tap();
  for (const place of [1, 2, 3, 4, 5]) await die(ada, place).tap();
  assert.equal(await move(ada, /^Roll/).getAttribute('aria-disabled'), 'true');
  for (const place of [3, 4]) await die(ada, place).tap();
  await move(ada, /^Roll/).tap();
  await ada.getByLabel('Dice: 3, 3, 5, 5, 3').waitFor();
  await ada.reload();
  await sees(ada, 'Hold 3, 3 and 3');
  assert.equal(await pressed(ada), 3);
  await assertAllInSight(ada);
  await move(ada, 'Full house').tap();
  await assertAccessible(ada);
  await move(ada, /^Score 19/).tap();
  await ada.getByRole('row', { name: 'Full house 19' }).waitFor();
  for (let left = 11; left > 0; left--) {
    await move(ada, /^Roll/).tap();
    await sees(ada, 'Tap dice to hold');
    assert.equal(await ada.locator('[data-open]').count(), left);
    await ada.locator('[data-open]').first().tap();
    await ada.locator('[data-open]').first().tap();
    await ada.locator('[data-open]').first().waitFor({ state: 'detached' });
  }
  await headline(ada, 'You win!');
  assert.ok((await events(ada)).includes('Ada scores 19 in Full house.'));
});

hallTest('eight seats fit a small phone, at a sheet and in a race', async (hall) => {
  const ada = await hall.arrive('Ada', '/', PHONE);
  for (const game of ['yacht', 'farkle', 'pig']) {
    const practice = { dice: [[5, 5, 5, 5, 5, 5]] };
    await openTable(ada, { game, seats: 8, bots: Array(7).fill('random'), practice });
    await move(ada, /^Roll/).tap();
    await ada.getByLabel(/^Dice: 5/).waitFor();
    assert.equal(await ada.locator('.scores .chip').count(), 8);
    await assertAllInSight(ada);
    await assertAccessible(ada);
  }
});

hallTest('Farkle: the worth is shown, and a bust is told before the house plays', async (hall) => {
  const ada = await hall.arrive('Ada', '/', PHONE);
  const dice = [
    [1, 5, 2, 3, 3, 4, 5, 2, 3, 4, 2, 3, 4, 1, 1, 1, 2, 3, 4],
    [2, 2, 3, 3, 4, 6, 2, 2, 3, 3, 4, 6],
  ];
  await openTable(ada, {
    game: 'farkle',
    bots: ['steady'],
    options: { target: 500 },
    practice: { dice },
  });
  await move(ada, /^Roll/).tap();
  for (const place of [1, 2]) await die(ada, place).tap();
  await sees(ada, 'Keep 1 and 5: 150 points');
  assert.equal(await ada.locator('.felt button').count(), 2);
  await move(ada, /^Roll/).tap();
  await ada.getByRole('img', { name: '1, 5' }).waitFor();
  assert.equal(await pressed(ada), 0);
  await die(ada, 1).tap();
  await move(ada, /^Bank 200/).waitFor();
  const told = ada.waitForFunction(() => {
    const banner = document.querySelector('.banner:not([hidden])')?.textContent;
    return (
      banner &&
      `${banner} ${[...document.querySelectorAll('.felt figure .die')].map((one) => one.classList[1])}`
    );
  });
  await move(ada, /^Roll/).tap();
  assert.equal(
    await (await told).jsonValue(),
    'Farkle!Ada loses the pot of 200. face-2,face-3,face-4',
  );
  await sees(ada, 'throws nothing that scores');
  await headline(ada, 'Your turn');
  await move(ada, /^Roll/).tap();
  for (const place of [1, 2, 3]) await die(ada, place).tap();
  await move(ada, /^Bank 1000/).tap();
  await headline(ada, 'You win!');
});

hallTest(
  'an author’s game has numbered dice, whole moves, and then a view of its own',
  async (hall) => {
    const folder = mkdtempSync(join(tmpdir(), 'dicehall-games-'));
    writeFileSync(
      join(folder, 'rob.lua'),
      `local game = { title = "<b>Rob", sides = 20, seats = { min = 3 }, events = { robbed = "{seat} robs {victim:seat} of {coins}." },
       actions = { "roll", { action = "rob", arguments = { coins = "Integer", victim = "Seat" } } } }
     function game.setup() return {} end
     function game.moves(state)
       return state.die and { { action = "rob", coins = 1, victim = 2 }, { action = "rob", coins = 5, victim = 3 } } or { "roll" }
     end
     function game.play(state, move, turn)
       if state.die then turn.tell("robbed", { victim = move.victim, coins = move.coins }) state.done = true else state.die = turn.roll() end
     end
     function game.result(state) return state.done and { winners = { 1 } } end
     return game`,
    );
    const ada = await hall.arrive('Ada', '/', PHONE);
    const restart = () =>
      hall.server.crash().then(() => hall.server.start('data', '--games', folder));
    await restart();
    // The page's list of games is from before there was this one.
    await openTable(ada, { game: 'rob', seats: 3, bots: ['random', 'random'] });
    await headline(ada, '<b>Rob');
    await move(ada, /^Roll/).tap();
    await ada.getByLabel('Coins').selectOption('5');
    assert.deepEqual(await ada.getByLabel('Victim').locator('option').allTextContents(), [
      '3: House (random) #3',
    ]);
    assert.match(await ada.locator('.felt .die text').textContent(), /^\d+$/);
    await move(ada, /^Rob/).tap();
    await headline(ada, 'You win!');
    assert.match(
      (await events(ada)).join(),
      /Ada rolls an? \d+ \(d20\)\..*robs House \(random\) #3 of 5/,
    );

    writeFileSync(
      join(folder, 'rob.js'),
      `import { html } from '../dom.js';
     export default { view: () => ({ stage: html('p', {}, 'My own stage'), controls: html('p'), async animate() {}, draw() {} }) };`,
    );
    await restart();
    await ada.reload();
    await sees(ada, 'My own stage');
    rmSync(folder, { recursive: true });
    hall.forgiveFailedConnections();
  },
);

hallTest('a row shows the most that it gives with the dice that are picked', async (hall) => {
  const folder = mkdtempSync(join(tmpdir(), 'dicehall-games-'));
  copyFileSync(new URL('../support/plant.lua', import.meta.url), join(folder, 'plant.lua'));
  await hall.server.crash();
  await hall.server.start('data', '--games', folder);
  const ada = await hall.arrive('Ada', '/', PHONE);
  await openTable(ada, { game: 'plant', seats: 1 });
  await ada.getByRole('row', { name: 'Product 18' }).waitFor();
  await die(ada, 1).tap();
  await sees(ada, 'Pick a 2 and more');
  await ada.getByRole('row', { name: 'Product 12' }).waitFor();
  await die(ada, 2).tap();
  await ada.getByRole('row', { name: 'Product 6' }).waitFor();
  assert.equal(await ada.locator('figcaption').textContent(), 'Pick 2 and 3');
  rmSync(folder, { recursive: true });
});

hallTest('with no winner, the highest score has the first place', async (hall) => {
  const folder = mkdtempSync(join(tmpdir(), 'games-'));
  writeFileSync(
    join(folder, 'void.lua'),
    `return { setup = function() return { over = false } end,
      play = function(state) state.over = true end,
      result = function(state) return state.over and { winners = {}, scores = { 1, 2 } } end }`,
  );
  writeFileSync(join(folder, 'void.js'), ' '.repeat(2 ** 21));
  await hall.server.crash();
  await hall.server.start('data', '--games', folder);
  const ada = await hall.arrive('Ada', '/', PHONE);
  const { games } = await (await ada.request.get('/v1/games')).json();
  assert.equal(games.find(({ game }) => game === 'void').view.script, undefined, 'it is too large');
  await openTable(ada, { game: 'void', bots: ['random'] });
  await move(ada, /^Roll/).tap();
  assert.match(await ada.locator('.places li').first().textContent(), /House/);
  rmSync(folder, { recursive: true });
});
