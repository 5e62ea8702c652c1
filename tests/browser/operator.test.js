// A private server with a public address, and what its operator does.

import assert from 'node:assert/strict';

import { assertAccessible, hallTest, openTable, press, sees } from './hall.js';

hallTest(
  'a private server asks for its password, and invites by its public address',
  async (hall) => {
    await hall.server.crash();
    await hall.server.start(
      'data',
      '--password',
      'sesame',
      '--public-url',
      'https://dice.example.org',
    );
    const ada = await hall.newPage();
    await ada.goto('/');
    await ada.getByLabel('Your name').fill('Ada');
    await press(ada, 'Enter the hall');
    await ada.getByLabel('password').fill('guess');
    await press(ada, 'Enter the hall');
    await sees(ada, /not this server's password/);
    await assertAccessible(ada);
    await ada.getByLabel('password').fill('sesame');
    await press(ada, 'Enter the hall');
    await ada.getByRole('region', { name: 'SLOP' }).waitFor();

    const table = await openTable(ada, { game: 'slop' });
    assert.equal(
      await ada.getByLabel('Invite link').inputValue(),
      `https://dice.example.org/#/table/${table}`,
    );
  },
);

hallTest('a notice is shown as text, and a ban is explained', async (hall) => {
  const ada = await hall.arrive('Ada');
  const table = await openTable(ada, { game: 'chuck' });
  await ada.getByLabel('Invite link').waitFor();
  await hall.server.admin('notice', 'Back at <b>five</b>');
  await sees(ada, 'The operator says: Back at <b>five</b>');
  await assertAccessible(ada);
  await hall.server.admin('close', table);
  await sees(ada, 'The operator has closed the table.');

  const { player } = JSON.parse(await hall.server.admin('players', '--json'));
  await hall.server.admin('ban', player);
  await sees(ada, /banned from this server/);
});
