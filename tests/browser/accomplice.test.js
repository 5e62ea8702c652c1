// The page against a dishonest server, with an accomplice in the other seat.

import assert from 'node:assert/strict';

import { CrookedTable } from '../proofs/crooked-table.js';
import { cases } from '../proofs/dealer.js';
import { hallTest, marked, openTable, press, signUp } from './hall.js';

hallTest('no roll that a trick could have chosen is marked verified', async (hall) => {
  const ada = await hall.newPage();
  let table;
  await ada.routeWebSocket(/\/v1\/ws$/, (pageSide) => {
    const serverSide = pageSide.connectToServer();
    const tell = (message) => pageSide.send(JSON.stringify(message));
    let joining;
    pageSide.onMessage((text) => {
      const request = JSON.parse(text);
      if (request.type === 'join') joining = request.id;
      if (request.type === 'act') table.hear(request);
      else serverSide.send(text);
    });
    serverSide.onMessage((text) => {
      const message = JSON.parse(text);
      if (message.type === 'joined' && message.re === joining) table.begin(message, tell);
      else tell(message);
    });
  });
  await signUp(ada, 'Ada', '/');

  for (const example of cases.filter(({ trick }) => trick)) {
    table = new CrookedTable(example);
    const id = await openTable(ada, { game: 'pig', bots: ['hold20'] });
    let hasFailed = false;
    await table.play(
      () => press(ada, 'Roll'),
      async (pot, mark) => {
        if (pot) await ada.locator('.facts dd', { hasText: new RegExp(`^${pot}$`) }).waitFor();
        if (mark === 'failed') await marked(ada, mark);
        hasFailed ||= mark === 'failed';
        const shown = await ada.locator('.mark').getAttribute('class');
        if (mark) assert.equal(shown, `mark ${hasFailed ? 'failed' : mark}`, example.name);
        assert.equal((await ada.locator('.alarm').textContent()) !== '', hasFailed, example.name);
      },
    );
    await ada.goto('/#/me');
    await hall.server.order('close', { table: id });
  }
});
