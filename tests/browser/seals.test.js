// Honest pages at the real server: their seals, their marks and the verdict on a game.

import assert from 'node:assert/strict';
import { describe } from 'node:test';

import {
  absent,
  assertAccessible,
  events,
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

const marks = (page) => page.getByRole('log', { name: 'Events' }).getByRole('button');
const verdict = (page, text) => page.locator('.dice-verdict', { hasText: text }).waitFor();
const kept = (page) =>
  page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes('shares')));

/** Waits for as many marks as there are signs, and compares them. */
async function assertMarks(page, signs) {
  await marks(page)
    .nth(signs.length - 1)
    .waitFor();
  const shown = await marks(page).allTextContents();
  assert.equal(shown.map((text) => text[0]).join(''), signs);
}

describe('seals', { concurrency: 2 }, () => {
  hallTest(
    'two pages verify every roll but the opponent’s first, through a reload',
    async (hall) => {
      const ada = await hall.arrive('Ada', '/', PHONE);
      const table = await openTable(ada, { game: 'slop', seats: 3 });
      const bob = await hall.arrive('Bob', `/#/table/${table}`);
      await sees(ada, 'Bob sits down.');
      await press(ada, 'Start now');
      for (const page of [ada, bob, ada]) await takeTurn(page);
      await assertMarks(bob, '◇✓✓');
      await bob.reload();
      for (const page of [bob, ada, bob]) await takeTurn(page);
      await assertMarks(ada, '✓◇✓✓✓✓');
      await assertMarks(bob, '◇◇◇✓✓✓');
      assert.match(await explanationOf(marks(ada).nth(1)), /Bob’s client did not seal/);
      assert.match(await explanationOf(marks(bob).nth(1)), /record your share was in them/);

      const figures =
        '6 rolls match their proofs, and no one could steer 4.' +
        '1Ada can rule out steering in 5 rolls, and left no seal unopened.' +
        '2Bob can rule out steering in 5 rolls, and left no seal unopened.';
      assert.equal((await kept(ada)).length, 1);
      await hall.server.admin('close', table);
      await verdict(ada, `As this page saw them: ${figures}`);
      await verdict(bob, `By the server’s log, as this page missed some rolls: ${figures}`);
      assert.deepEqual(await kept(ada), []);
      await assertAccessible(ada);

      await follow(ada, 'Watch the replay');
      await verdict(ada, `By the server’s log: ${figures}`);
      await ada.getByRole('slider').press('End');
      await assertMarks(ada, '◇◇◇◇◇◇');
      assert.match(await explanationOf(marks(ada).first()), /record your share was in them/);

      await bob.route('**/log', (route) => route.fulfill({ body: '' }), { times: 1 });
      await bob.reload();
      await verdict(bob, 'cannot check the log');
      await press(bob, 'Try again');
      await verdict(bob, figures);
    },
  );

  hallTest('against the house every roll is verified, and a mark explains it', async (hall) => {
    const ada = await hall.arrive('Ada', '/', PHONE);
    await openTable(ada, HOUSE);
    const rollButton = () => ada.getByRole('button', { name: /^Roll/ }).boundingBox();
    const place = await rollButton();
    await takeTurn(ada);
    await takeTurn(ada);
    await assertMarks(ada, '✓✓✓✓');
    await headline(ada, 'Your turn');

    await ada.evaluate(() => scrollTo(0, 0));
    const { x, y, width, height } = await ada.locator('.latest button').boundingBox();
    assert.ok(Math.min(width, height) >= 44 && y + height <= PHONE.viewport.height);
    await ada.touchscreen.tap(x + width / 2, y + height / 2);
    await ada.touchscreen.tap(x + width / 2, y + height / 2);
    await ada.getByRole('dialog').getByText('nobody could still choose').waitFor();
    assert.deepEqual(await rollButton(), place);
    await assertAccessible(ada);
    await ada.keyboard.press('Escape');

    await ada.getByRole('log', { name: 'Events' }).focus();
    for (const key of ['Tab', 'ArrowUp', 'Enter']) await ada.keyboard.press(key);
    await ada.getByRole('dialog').getByText('Ada rolls').waitFor();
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
    for (const page of [ada, bob, ada]) await takeTurn(page);

    await assertMarks(bob, '◇✓✓✓◇✓✓');
    await assertMarks(ada, '✓◇◇◇✓✓✓');
    assert.match(await explanationOf(marks(bob).nth(4)), /Ada’s share was not the sealed one/);
    assert.equal((await events(bob)).filter((line) => line.includes('unopened')).length, 1);
    await absent(ada.getByText('unopened'));
    await hall.server.admin('close', table);
    await verdict(bob, 'Ada can rule out steering in 6 rolls, and left 1 seal unopened.');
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
    await assertMarks(ada, '✓');
    await beRefused();
    await ada.reload();
    await press(ada, 'Roll');
    await assertMarks(ada, '◇◇');
    assert.match(await explanationOf(marks(ada).last()), /had seen your share before it committed/);
    await press(ada, 'Roll');
    await assertMarks(ada, '◇◇✓');
  });

  hallTest('a practice table has no seals or verdict, and old shares make room', async (hall) => {
    const ada = await hall.arrive('Ada');
    const practice = await openTable(ada, { ...HOUSE, practice: {} });
    await takeTurn(ada);
    assert.deepEqual(await kept(ada), []);
    await hall.server.admin('close', practice);
    await sees(ada, 'Watch the replay');
    await absent(ada.locator('.dice-verdict, .mark'));

    await ada.evaluate(() => {
      for (let madeAt = 0; madeAt < 100; madeAt++)
        localStorage[`dicehall.shares.p.${madeAt}`] = JSON.stringify([{ text: 'x', madeAt }]);
    });
    await openTable(ada, HOUSE);
    await takeTurn(ada);
    const left = await kept(ada);
    assert.equal(left.length, 100);
    assert.ok(!left.includes('dicehall.shares.p.0'));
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
    await assertMarks(ada, '✗');
    await hall.server.admin('close', table);
    await verdict(ada, /1 proof FAILED while this page was at the table.*1 roll matches/);
  });
});
