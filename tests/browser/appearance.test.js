// Names and chat that are not what they seem.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';

import { hallTest, openTable, PHONE, sees } from './hall.js';

hallTest('names that look alike are told apart, as in the terminal', async (hall) => {
  const tables = JSON.parse(readFileSync(new URL('../common/names.json', import.meta.url)));
  const ada = await hall.arrive('Ada');
  const shown = await ada.evaluate(async (all) => {
    const { nameOf } = await import('/js/table/narration.js');
    return all.map((seats) => seats.map((_, seat) => nameOf(seats, seat)));
  }, tables);
  assert.deepEqual(
    shown,
    tables.map((seats) => seats.map((occupant) => occupant.shown)),
  );

  await openTable(ada, { game: 'slop' });
  await hall.arrive('A\u200Bda', ada.url());
  await sees(ada, 'Ada #1');
});

hallTest('a pile of accents leaves other lines alone, and joiners are kept', async (hall) => {
  const ada = await hall.arrive('Ada', '/', PHONE);
  await openTable(ada, { game: 'slop' });
  const lines = ada.getByRole('log', { name: 'Chat' }).locator('p');
  let said = 0;
  async function say(text) {
    await ada.getByLabel('Message').fill(text);
    await ada.keyboard.press('Enter');
    return lines.nth(said++).locator('bdi').last().textContent();
  }

  const joined = 'علی\u200Cرضا 👩\u200D🚀 Nguye\u0302\u0303n';
  assert.equal(await say(joined), joined);
  assert.equal(await say('a' + '\u030D'.repeat(60)), 'a' + '\u030D'.repeat(4));
  assert.equal(await lines.last().evaluate((line) => getComputedStyle(line).overflow), 'clip');
});
