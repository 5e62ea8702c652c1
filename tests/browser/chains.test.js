// Honest pages at the real server: their chains, their mark and the verdict on a game.

import assert from 'node:assert/strict';
import { describe } from 'node:test';

import {
  absent,
  ask,
  assertAccessible,
  explanationOf,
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

const HOUSE = { game: 'slop', bots: ['simple'] };

const verdict = (page, text) => page.locator('.dice-verdict', { hasText: text }).waitFor();
const kept = (page) =>
  page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes('shares')));

/** Waits until the page has told of so many rolls, and then compares its mark. */
async function assertMark(page, rolls, mark) {
  await page
    .getByRole('log', { name: 'Events' })
    .getByText(/ rolls | fall: /)
    .nth(rolls - 1)
    .waitFor();
  assert.equal(await page.locator('.mark').getAttribute('class'), `mark ${mark}`);
}

describe('chains', { concurrency: 2 }, () => {
  hallTest(
    'three pages verify from their second turn on, and a replay says the same',
    async (hall) => {
      const ada = await hall.arrive('Ada', '/', PHONE);
      const table = await openTable(ada, { game: 'slop', seats: 3, options: { board: {} } });
      const bob = await hall.arrive('Bob', `/#/table/${table}`);
      const cy = await hall.arrive('Cy', `/#/table/${table}`);
      for (const page of [ada, bob]) await takeTurn(page);
      await assertMark(ada, 2, 'committed');
      assert.match(await explanationOf(ada), /these were the first rounds/);
      await bob.reload();
      for (const page of [cy, ada, bob, cy, ada]) await takeTurn(page);
      for (const page of [ada, bob, cy]) await assertMark(page, 7, 'verified');

      const line =
        'All 7 rolls match their proofs, and after the first rounds nobody could have chosen one.';
      assert.equal((await kept(ada)).length, 2, 'its chain, and the list of chains');
      await hall.server.admin('close', table);
      await verdict(ada, new RegExp(`^${line}`));
      await verdict(bob, `By the server’s log: ${line}`);
      assert.deepEqual(await kept(ada), []);
      const [seats, said] = await Promise.all(
        ['.seats', '.dice-verdict'].map((part) => ada.locator(part).boundingBox()),
      );
      assert.ok(said.y > seats.y && said.height < 80);
      await ada.getByText(line).click();
      await sees(ada, '2 rolls only committed: these were the first rounds');
      await assertAccessible(ada);

      await follow(ada, 'Watch the replay');
      await verdict(ada, `By the server’s log: ${line}`);
      await absent(ada.locator('.mark'));

      await bob.route('**/log', (route) => route.fulfill({ body: '' }), { times: 1 });
      await bob.reload();
      await verdict(bob, 'cannot check the log');
      await press(bob, 'Try again');
      await verdict(bob, line);
    },
  );

  hallTest('against the house every roll is verified, and one mark explains it', async (hall) => {
    const ada = await hall.arrive('Ada', '/', PHONE);
    await openTable(ada, HOUSE);
    await takeTurn(ada);
    await takeTurn(ada);
    await assertMark(ada, 4, 'verified');
    await headline(ada, 'Your turn');
    await absent(ada.getByText('verified'));

    await ada.evaluate(() => scrollTo(0, 0));
    const { x, y, width, height } = await ada.locator('.mark').boundingBox();
    await ada.touchscreen.tap(x + width / 2, y + height / 2);
    await ada.touchscreen.tap(x + width / 2, y + height / 2);
    await ada.getByRole('dialog').getByText('All 4 rolls match their proofs, and nobody').waitFor();
    await assertAccessible(ada);
    await ada.keyboard.press('Escape');

    ada.on('dialog', (dialog) => dialog.accept());
    await press(ada, 'Leave table');
    await ada.getByRole('region', { name: 'SLOP' }).waitFor();
    assert.deepEqual(await kept(ada), []);
  });

  hallTest('a second tab opens the seal, and a page that has lost it plays on', async (hall) => {
    const ada = await hall.arrive('Ada');
    const table = await openTable(ada, { game: 'slop' });
    const bob = await hall.newPage();
    await bob.addInitScript(() =>
      Object.defineProperty(window, 'localStorage', {
        get() {
          throw new DOMException('withheld', 'SecurityError');
        },
      }),
    );
    await signUp(bob, 'Bob', `/#/table/${table}`);
    const otherTab = await ada.context().newPage();
    await otherTab.goto(ada.url());
    for (const page of [ada, bob, otherTab, bob]) await takeTurn(page);
    await ada.evaluate(() => localStorage.clear());
    await takeTurn(ada);
    await assertMark(bob, 5, 'committed');
    assert.match(await explanationOf(bob), /Ada did not open a seal/);
    for (const page of [bob, ada]) await takeTurn(page);
    for (const page of [bob, ada]) await assertMark(page, 7, 'verified');
    await hall.server.admin('close', table);
    await verdict(bob, 'All 7 rolls match their proofs, and nobody could have chosen 5 of them.');
  });

  hallTest('a refused roll’s share is still good, but not after a reload', async (hall) => {
    const ada = await hall.newPage();
    let refusing = true;
    // Bets that outrun the credits take luck to come by, and any refusal gives the share away.
    const spoil = (request) =>
      refusing && request.action === 'roll' ? { ...request, action: 'sit_out' } : request;
    await intercept(ada, { toServer: spoil });
    await signUp(ada, 'Ada', '/');
    await openTable(ada, { game: 'chuck' });
    async function beRefused() {
      refusing = true;
      await ada.keyboard.press('1');
      await press(ada, 'Roll');
      await ada.locator('.turn .problem:not(:empty)').waitFor();
      refusing = false;
    }

    await beRefused();
    await press(ada, 'Roll');
    await assertMark(ada, 1, 'verified');
    await beRefused();
    await ada.reload();
    await press(ada, 'Roll');
    await assertMark(ada, 2, 'committed');
    assert.match(await explanationOf(ada), /had seen your share before/);
    await press(ada, 'Roll');
    await assertMark(ada, 3, 'verified');
  });

  hallTest('a practice table has no shares or verdict, and old shares make room', async (hall) => {
    const ada = await hall.arrive('Ada');
    const practice = await openTable(ada, { ...HOUSE, practice: {} });
    await takeTurn(ada);
    assert.deepEqual(await kept(ada), []);
    await hall.server.admin('close', practice);
    await sees(ada, 'Watch the replay');
    await absent(ada.locator('.dice-verdict, .mark:visible'));

    const index = `dicehall.shares.${(await ask(ada, { type: 'mine' })).asker}`;
    await ada.evaluate((key) => {
      const tables = [...Array(100).keys()];
      localStorage[key] = JSON.stringify(tables);
      for (const table of tables) localStorage[`${key}.${table}`] = '[{}]';
    }, index);
    await openTable(ada, HOUSE);
    await takeTurn(ada);
    const left = await kept(ada);
    assert.equal(left.filter((key) => key !== index).length, 100);
    assert.ok(!left.includes(`${index}.99`));
  });

  hallTest('a clean log does not undo a proof that the page saw fail', async (hall) => {
    const ada = await hall.newPage();
    await intercept(ada, {
      toPage(message) {
        if (message.type === 'joined') message.rolls = 1;
        if (message.proof) message.events[0].dice[0] = 7 - message.events[0].dice[0];
        return message;
      },
    });
    await signUp(ada, 'Ada', '/');
    const table = await openTable(ada, HOUSE);
    await press(ada, 'Roll');
    await assertMark(ada, 1, 'failed');
    await hall.server.admin('close', table);
    await verdict(ada, /1 proof FAILED while this page was at the table.*one roll matches/);
  });
});
