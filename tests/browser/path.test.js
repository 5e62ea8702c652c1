// A hall under a path, and what the browser keeps of the page.

import assert from 'node:assert/strict';

import { follow, hallTest, press, sees, signUp } from './hall.js';

hallTest('under a path the page asks for nothing outside it, and invites to it', async (hall) => {
  const site = `${hall.server.url}/dice/`;
  await hall.server.crash();
  await hall.server.start('data', '--public-url', site);
  const ada = await hall.newPage();
  const asked = [];
  ada.on('request', (request) => asked.push(request.url()));
  ada.on('websocket', (socket) => asked.push(socket.url().replace('ws', 'http')));
  await signUp(ada, 'Ada', '/dice/#/new/slop');
  await press(ada, 'Open the table');
  const link = await ada.getByLabel('Invite link').inputValue();
  assert.ok(link.startsWith(`${site}#/table/`), link);

  const bob = await hall.arrive('Bob', link.replace('/#', '#'));
  assert.equal(bob.url(), link);
  await ada.goto(link.replace('table', 'replay'));
  await ada.getByRole('slider').waitFor();
  await follow(ada, 'Dicehall');
  assert.deepEqual(
    asked.filter((url) => !url.startsWith(site)),
    [],
  );

  // Another hall on this host is not shown her token.
  await ada.goto('/');
  await ada.getByLabel('Your name').waitFor();
});

hallTest('a second visit takes every file from the cache', async (hall) => {
  const ada = await hall.arrive('Ada');
  await ada.getByRole('region', { name: 'SLOP' }).waitFor();
  await ada.goto('about:blank');
  await ada.goto('/');
  await ada.getByRole('region', { name: 'SLOP' }).waitFor();
  const fetched = await ada.evaluate(() =>
    performance
      .getEntriesByType('resource')
      .filter(({ name, transferSize }) => transferSize > 0 && /\.(js|css)$/.test(name))
      .map(({ name }) => name),
  );
  assert.deepEqual(fetched, []);
});

hallTest('a page whose files an upgrade has taken away loads itself again', async (hall) => {
  const ada = await hall.newPage();
  await ada.route('**/js/main.js', (route) => route.fulfill({ status: 404 }), { times: 1 });
  await ada.goto('/');
  await sees(ada, 'The page did not load');
  await signUp(ada, 'Ada');
  hall.errors = hall.errors.filter((error) => !error.includes('404'));
});
