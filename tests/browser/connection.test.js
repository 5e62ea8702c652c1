// Telling a dead line from a slow one.

import assert from 'node:assert/strict';

import { hallTest, press, pressAndAgree, sees, signUp } from './hall.js';

/** Without the probe, the page would wait longer than this. */
const FEW_SECONDS_MS = 12_000;

hallTest('a slow line is kept, and a dead one is replaced within seconds', async (hall) => {
  const ada = await hall.newPage();
  const lines = [];
  /** What is on its way to the page, while the line is slow. */
  let held = null;
  await ada.routeWebSocket(/\/v1\/ws$/, (pageSide) => {
    const line = { asked: [], dead: false };
    lines.push(line);
    const serverSide = pageSide.connectToServer();
    pageSide.onMessage((text) => {
      line.asked.push(JSON.parse(text).type);
      if (!line.dead) serverSide.send(text);
    });
    serverSide.onMessage((text) =>
      held ? held.push(() => pageSide.send(text)) : pageSide.send(text),
    );
  });
  const asking = (type) => lines.filter(({ asked }) => asked.includes(type));
  await signUp(ada, 'Ada', '/#/me');
  await press(ada, 'Rename');
  await sees(ada, 'You are now Ada');

  held = [];
  await press(ada, 'Get a link code');
  await sees(ada, 'No answer yet');
  for (const deliver of held) deliver();
  held = null;
  await ada.getByLabel('Link to open').waitFor();
  await ada.getByText('No answer yet').waitFor({ state: 'hidden' });
  assert.deepEqual(asking('link'), asking('rename'));

  for (const line of lines) line.dead = true;
  await pressAndAgree(ada, 'Make a recovery key');
  const unconfirmed = await ada.getByLabel('Your recovery key').inputValue();
  await ada.getByText('Save it now').waitFor({ timeout: FEW_SECONDS_MS });
  assert.equal(await ada.getByLabel('Your recovery key').inputValue(), unconfirmed);
  assert.equal(asking('recovery_key').length, 2);
});
