// The main flows at a table, on a small phone with a poor line.

import assert from 'node:assert/strict';
import { describe } from 'node:test';

import {
  absent,
  ask,
  assertAccessible,
  events,
  follow,
  hallTest,
  headline,
  openTable,
  press,
  sees,
} from './hall.js';

const SMALL = { width: 375, height: 553 };
const SIDEWAYS = { width: 640, height: 360 };
const BOARD = { snakes: [[16, 9]], ladders: [[8, 100]] };

const button = (page, name) => page.getByRole('button', { name: new RegExp(`^${name}\\b`) });
const gone = (page, text) => page.getByText(text).first().waitFor({ state: 'hidden' });
const acceptDialogs = (page) => page.on('dialog', (dialog) => dialog.accept());

/** A finger, which does not wait for a button to be offered. */
async function tap(page, { x, y, width, height }) {
  await page.touchscreen.tap(x + width / 2, y + height / 2);
}

/** Gives a way to wait for a note that the clock may replace before a busy machine has looked. */
async function recordNotes(page) {
  await page.evaluate(() => {
    window.notes = [];
    new MutationObserver(() => {
      const notes = [...document.querySelectorAll('.note:not([hidden]) p')];
      window.notes.push(notes.map((note) => note.textContent).join(''));
    }).observe(document.body, { subtree: true, childList: true });
  });
  return (text) => page.waitForFunction((wanted) => window.notes.includes(wanted), text);
}

/** Upright and on its side, each is whole on the screen with no scrolling. */
async function assertOnScreen(page, ...locators) {
  for (const size of [SIDEWAYS, SMALL]) {
    await page.setViewportSize(size);
    await page.evaluate(() => scrollTo(0, 0));
    for (const locator of locators) {
      const { y, height } = await locator.boundingBox();
      assert.ok(y >= 0 && y + height <= size.height, `${locator} at ${size.width}: ${y + height}`);
    }
  }
}

// These flows mostly wait, for the line or for the clock, so two run at once.
describe('at a table', { concurrency: 2 }, () => {
  hallTest('SLOP on a phone, from the first choice to the rematch', async (hall) => {
    const { page: ada, line } = await hall.arriveByPhone('Ada', SMALL);
    const practice = { dice: [[3, 6], [3]] };
    const table = await openTable(ada, {
      game: 'slop',
      seats: 3,
      options: { board: BOARD },
      practice,
    });
    const bob = await hall.arrive('Bob', `/#/table/${table}`);
    await sees(ada, 'Bob sits down.');
    await press(ada, 'Start now');
    await ada.locator('[aria-keyshortcuts="R"]:focus').waitFor();

    // A tap shows that it waits, and is applied once when the line is back.
    line.silence();
    const roll = await button(ada, 'Roll').boundingBox();
    await tap(ada, roll);
    await tap(ada, roll);
    assert.equal(await button(ada, 'Roll').getAttribute('aria-busy'), 'true');
    await sees(ada, 'The line is slow');
    line.cut();
    await ada.getByLabel('Message').fill('lost');
    await press(ada, 'Send');
    await sees(ada, 'out of reach');
    await bob.getByLabel('Message').fill('Still there?');
    await press(bob, 'Send');
    await sees(bob, 'Still there?');
    line.mend();
    await sees(ada, 'Bob is next. Each of their rolls ends the same');
    await gone(ada, 'out of reach');
    await gone(ada, 'The line is slow');
    await sees(ada, 'Bob (seat 2) Still there?');

    // After Send, R is a letter. The choice is shown to the one who makes it.
    await press(ada, 'Keep');
    await headline(bob, 'Your turn');
    await bob.keyboard.type('r');
    assert.equal(await bob.getByLabel('Message').inputValue(), 'r');
    await ada.evaluate(() => scrollTo(0, 0));
    await press(bob, 'Send', 'Roll');
    await sees(bob, 'A roll of 6, to 8: 100 if kept, 8 if reversed.');
    assert.equal(await bob.locator('.board .reach').count(), 6);
    await press(bob, 'Keep');
    await headline(ada, 'Your turn');
    await assertOnScreen(
      ada,
      ada.locator('.board'),
      button(ada, 'Roll'),
      button(ada, 'Rules'),
      button(ada, 'Bob: r'),
      ada.getByText('Knockback!'),
      ada.getByRole('figure', { name: 'Bob rolled' }),
      ada.locator('.latest', { hasText: 'Bob knocks Ada back' }),
    );
    await assertAccessible(ada);

    await ada.reload();
    await ada.getByRole('figure', { name: 'Bob rolled' }).getByLabel('Dice: 3').waitFor();
    await sees(ada, 'Bob (seat 2) Still there?');
    assert.equal((await events(ada)).filter((told) => told.startsWith('Ada rolls')).length, 1);
    await ada.setViewportSize(SIDEWAYS);
    await ada.setViewportSize(SMALL);
    await tap(ada, roll);
    await headline(ada, 'You win!');
    await assertOnScreen(ada, ada.getByRole('list', { name: 'Result' }), button(ada, 'Rematch'));
    const hiddenBelow = await ada.getByRole('log', { name: 'Events' }).evaluate((log) => {
      const last = log.querySelector('p:last-child');
      return last.getBoundingClientRect().bottom - log.getBoundingClientRect().bottom;
    });
    assert.ok(hiddenBelow < 1, 'the events follow');

    // The offer is state: it outlasts a reload, shows in the replay, and goes with its maker.
    acceptDialogs(bob);
    await press(bob, 'Rematch');
    await sees(bob, 'This rematch is unrated.');
    await ada.reload();
    await sees(ada, 'Bob wants a rematch. It is unrated.');
    await follow(ada, 'Watch the replay');
    await sees(ada, '0 /');
    await sees(ada, 'Bob wants a rematch.');
    await sees(ada, 'Your chance of winning');
    await press(bob, 'Leave table');
    await sees(ada, 'The rematch was called off.');
    await press(ada, 'Rematch');
    await ada.getByLabel('Bots play').selectOption('never');
    await press(ada, 'Fill with bots');
    await ada.getByRole('listitem').filter({ hasText: 'never' }).waitFor();
    await bob.goto(`/#/table/${table}`);
    await bob.waitForURL(`**/${new URL(ada.url()).hash}`);
    hall.forgiveFailedConnections();
  });

  hallTest('Chuck-a-Luck on a phone: each tap means what was on the screen', async (hall) => {
    const { page: ada, line } = await hall.arriveByPhone('Ada', SMALL);
    await openTable(ada, { game: 'chuck', practice: { dice: [[6, 2, 3, 1, 1, 1]] } });
    const roll = await button(ada, 'Roll').boundingBox();
    line.silence();
    await press(ada, 'ones', 'ones', 'fours', 'fives', 'sixes');
    await tap(ada, roll);
    await tap(ada, roll);
    line.mend();
    await sees(ada, 'Net −1. Total 11. Won: sixes.');
    await assertOnScreen(ada, ada.locator('.mat'), button(ada, 'Roll'));

    const asked = ada.waitForEvent('dialog').then((dialog) => dialog.dismiss());
    await ada.keyboard.press('n');
    await asked;
    await press(ada, 'large');
    await sees(ada, 'Ada bets on large.');
    await headline(ada, 'Round 2:');
    await sees(ada, 'Credits: 9 · Bets: 1');
    const pays = await button(ada, 'large').locator('.pays').boundingBox();
    const chip = await button(ada, 'large').locator('.chip').boundingBox();
    assert.ok(chip.y >= pays.y + pays.height, 'the chip is clear of the payout');

    await press(ada, 'twos', 'threes', 'fours', 'fives', 'sixes', 'small', 'Roll');
    await sees(ada, /Net\s−7\. Total \d+\. No bet won/);
    await assertAccessible(ada);
  });

  hallTest('Chuck-a-Luck: no credits, a latecomer, a rematch, sitting out', async (hall) => {
    const [ada, bob, cy] = await Promise.all(['Ada', 'Bob', 'Cy'].map((name) => hall.arrive(name)));
    const practice = { dice: [[1, 1, 1, 2, 2, 2, 3, 3, 3]] };
    const table = await openTable(ada, { game: 'chuck', options: { rounds: 3 }, practice });
    await ada.keyboard.type('2345689r');
    await sees(ada, 'Net −7.');
    await press(ada, 'fours', 'fives', 'sixes', 'Roll');
    await sees(ada, 'Net −3.');
    await press(ada, 'ones');
    await sees(ada, 'You have no credits: clear your bets to roll.');
    await cy.goto(`/#/table/${table}`);
    await sees(cy, 'Too late to win');
    await press(ada, 'Clear');
    await press(cy, 'Roll');
    await press(ada, 'Roll');
    await headline(cy, 'Ada wins!');
    await press(ada, 'Rematch');
    await sees(cy, 'Ada wants a rematch.');
    acceptDialogs(cy);
    await press(cy, 'Decline');
    await follow(ada, 'To the last game');
    await press(ada, 'Rematch');
    await press(ada, 'Start without the others');
    await headline(ada, 'Round 1 of 3');

    // Only the first seat to be ready starts the clock, so Bob's win is in no race with it.
    const timed = await openTable(bob, { game: 'chuck', turn_seconds: 1, practice });
    await press(bob, 'ones', 'Roll');
    await sees(bob, 'Won: ones');
    await cy.goto(`/#/table/${timed}`);
    await press(cy, 'Roll');
    await sees(bob, 'Total 6. You sat out.');
    await absent(bob.getByText('Won: ones'));
  });

  hallTest('the clock plays for the absent, and can lose a rated game', async (hall) => {
    await hall.server.crash();
    await hall.server.start('data', '--turn-seconds', '1');
    const { page: ada } = await hall.arriveByPhone('Ada', SMALL);
    const bob = await hall.arrive('Bob');
    const noted = await recordNotes(ada);
    for (const page of [ada, bob]) await press(page, 'Find an opponent');
    await noted('Time ran out again. Once more, and you lose this game.');
    await sees(ada, 'ran out of time too often in a row, and so loses.');
    await sees(ada, 'A rematch is unrated.');

    const practice = { dice: [[2, 6], [1]] };
    const fields = { game: 'slop', options: { board: BOARD }, practice };
    const table = await openTable(ada, fields);
    await ask(bob, { type: 'join', table }, { type: 'leave', table });
    await headline(ada, /wins?!/);
    await sees(ada, 'Ada runs out of time, and the clock acts for them.');
    await ada.getByRole('figure', { name: 'Your clock' }).waitFor();
    await ada.getByRole('row', { name: 'The clock, for Ada' }).waitFor();
    await headline(ada, /^Bob, then House/);
    await bob.goto(`/#/replay/${table}`);
    await sees(bob, 'Your chance of winning');

    // On this board nobody wins for a long while.
    const slow = { dice: [Array(2000).fill(1), Array(2000).fill(1)] };
    const options = { board: { snakes: [[5, 2]], ladders: [] }, toggle: false };
    await openTable(ada, { ...fields, options, practice: slow, bots: ['simple'] });
    await sees(ada, 'The clock is playing for you.');
    await assertOnScreen(ada, button(ada, 'I’m back'));
    await ada.getByRole('listitem').filter({ hasText: 'idle' }).waitFor();
    await ada.evaluate(() => (window.notes = []));
    await press(ada, 'I’m back');
    await noted('');
  });

  hallTest('a friend is told of an absent host and of a taken seat', async (hall) => {
    const [ada, bob, cy] = await Promise.all(['Ada', 'Bob', 'Cy'].map((name) => hall.arrive(name)));
    const table = await openTable(ada, { game: 'slop', seats: 4, bots: ['spoiler'] });
    await bob.goto(`/#/table/${table}`);
    await sees(ada, 'Bob sits down.');
    await ada.goto('about:blank');
    await sees(bob, 'Ada, the host, is away.');
    await ada.goto(`/#/table/${table}`);
    await press(ada, 'Leave table');
    await sees(bob, 'The host has left the table');
    await press(bob, 'Fill with bots');
    await headline(bob, 'Your turn');
    assert.equal(await bob.getByRole('listitem').filter({ hasText: 'spoiler' }).count(), 3);

    await cy.goto(`/#/table/${table}`);
    await sees(cy, 'The seats were all taken before you came');
    await sees(cy, 'The game starts with 4 seats.');
    assert.equal((await events(cy)).join().match(/leaves the table/g).length, 1);

    await cy.goto(`/#/table/${await openTable(ada, { game: 'chuck', seats: 1 })}`);
    await sees(cy, 'Round 1');
    acceptDialogs(ada);
    await press(ada, 'Leave table');
    await press(cy, 'Sit down', 'ones');
    await sees(cy, 'Cy bets on ones.');
  });
});
