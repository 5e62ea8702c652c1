// Liar's Dice on a phone.

import assert from 'node:assert/strict';

import {
  absent,
  assertAccessible,
  follow,
  hallTest,
  marked,
  newTab,
  openTable,
  PHONE,
  press,
  pressAndAgree,
  sees,
} from './hall.js';

const ownCup = (page) =>
  page.locator('.cups .own').getByRole('img', { name: /^\d, / }).getAttribute('aria-label');
const bid = (page, count, face) => press(page, `Bid on ${face}s`, `Bid ${count} × ${face}`);

hallTest(
  'a player sees their own cup, bids in two taps, and sees the dice that count',
  async (hall) => {
    const ada = await hall.arrive('Ada', '/', PHONE);
    const dice = [[4, 1, 2, 4, 6], ...Array(5).fill([2, 2, 3, 4, 5])];
    const table = await openTable(ada, {
      game: 'liars',
      bots: Array(5).fill('odds'),
      seats: 6,
      practice: { dice },
    });
    await press(ada, 'Roll');
    assert.equal(await ownCup(ada), '1, 2, 4, 4, 6');
    assert.equal(await ada.getByRole('img', { name: '5 hidden' }).count(), 5);
    const { y, height } = await ada.getByRole('button', { name: 'Challenge' }).boundingBox();
    assert.ok(y + height <= PHONE.viewport.height);
    await assertAccessible(ada);

    const screen = await newTab(ada, `/#/watch/${table}`);
    await screen.getByRole('img', { name: '5 hidden' }).nth(5).waitFor();
    await ada.bringToFront();
    await bid(ada, 25, 4);
    await sees(ada, 'Liar!');
    await assertAccessible(ada);
    await ada.reload();
    await ada.locator('.cups .counts').nth(7).waitFor();
    assert.equal(await ada.locator('.cups .counts').count(), 8);
    await ada.getByRole('img', { name: '25 × 4' }).waitFor();
    await press(ada, 'Roll');
    await screen.bringToFront();
    await screen.getByRole('img', { name: '4 hidden' }).waitFor();
    await absent(screen.locator('.cups .die'));
  },
);

hallTest(
  'a cup outlives a reload and a crash, a restore lifts it, and so does a forfeit',
  async (hall) => {
    const pages = [await hall.arrive('Ada', '/', PHONE), await hall.arrive('Bob', '/', PHONE)];
    for (const page of pages) {
      await page.locator('select[name=game]').selectOption({ label: "Liar's Dice" });
      await press(page, 'Find an opponent');
    }
    const [ada, bob] = pages;
    await press(ada, 'Roll');
    await sees(ada, 'Bob to play');
    await press(bob, 'Roll');
    const cup = await ownCup(ada);
    await ada.reload();
    assert.equal(await ownCup(ada), cup);
    await hall.server.command('backup', 'backup.sqlite3', 'data');
    await hall.server.crash();
    await sees(ada, 'Offline');
    await hall.server.start();
    await ada.getByText('Offline').waitFor({ state: 'hidden' });
    assert.equal(await ownCup(await newTab(ada, ada.url())), cup);
    await ada.bringToFront();

    await hall.server.crash();
    await hall.server.command('restore', 'backup.sqlite3', 'restored');
    await hall.server.start('restored');
    for (const page of pages) await sees(page, 'may have gone back in this game');
    await absent(ada.locator('.cups .own .die'));
    await press(bob, 'Roll');
    const again = await ownCup(ada);
    await pressAndAgree(bob, 'Leave table');
    await sees(ada, `Ada [${again.replaceAll(',', '')}]`);
    await marked(ada, 'committed');
    await sees(ada, 'All 2 rolls match their proofs');
    await follow(ada, 'Watch the replay');
    await ada.getByRole('slider').press('End');
    await ada.locator('.cups .die').nth(9).waitFor();
    hall.forgiveFailedConnections();
  },
);
