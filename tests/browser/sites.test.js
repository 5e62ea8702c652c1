// Another site's pages, and its logins.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { after } from 'node:test';

import { SignJWT } from 'jose';

import { installPackage } from '../bots/package.js';
import {
  absent,
  ask,
  assertAccessible,
  follow,
  hallTest,
  headline,
  newTab,
  openTable,
  PHONE,
  playPig,
  press,
  sees,
} from './hall.js';

const { project } = installPackage();
const SECRET = 'a secret that only a site and its hall know';
const PIG = { game: 'pig', bots: ['hold20'], options: { target: 30 } };

const jwtFor = (sub, name, life = '5m') =>
  new SignJWT({ sub, name })
    .setExpirationTime(life)
    .setProtectedHeader({ alg: 'HS256' })
    .sign(Buffer.from(SECRET));

/** By path: a page, or a function that gives where to send the browser. */
const pages = { '/': '<!doctype html><link rel="icon" href="data:,">' };
const web = createServer(async ({ url }, response) => {
  const [path] = url.split('?');
  const page = pages[path];
  if (typeof page === 'function') return response.writeHead(302, { Location: await page() }).end();
  const type = path.endsWith('.js') ? 'text/javascript' : 'text/html';
  response.writeHead(200, { 'Content-Type': type }).end(page);
});
await once(web.listen(0, '127.0.0.1'), 'listening');
after(() => web.close());
const SITE = `http://localhost:${web.address().port}`;

async function restart(hall, ...flags) {
  await hall.server.crash();
  await hall.server.start('data', ...flags);
}

const named = (page, name) => page.locator('#account', { hasText: name }).waitFor();
const WITH_LOGINS = ['--jwt-secret', SECRET, '--login-url', `${SITE}/in`];

hallTest('the package plays from another origin, through a killed server', async (hall) => {
  const entry = { cwd: project, input: "export * from 'dicehall';" };
  pages['/bundle.js'] = execFileSync('esbuild', ['--bundle', '--format=esm'], entry);
  const page = await hall.newPage();
  await page.goto(SITE);
  const begin = () =>
    page.evaluate(async (address) => {
      const { connect } = await import('/bundle.js');
      window.hall = await connect(address, {
        name: 'Ada',
        password: 'sesame',
        storage: localStorage,
      });
      return window.hall.welcome.player;
    }, hall.server.url);
  await assert.rejects(begin(), new RegExp(`lacks --allow-origin ${SITE}`));

  const flags = ['--allow-origin', SITE, '--password', 'sesame'];
  await restart(hall, ...flags);
  const player = await begin();
  await page.reload();
  assert.equal(await begin(), player);
  await page.evaluate(async (fields) => {
    window.table = await window.hall.create(fields);
    await window.table.act('roll');
  }, PIG);
  await hall.server.crash();
  const playing = page.evaluate(async () => {
    await window.table.play(({ state }) => (state.pot < 20 ? 'roll' : 'hold'));
    const { games } = await (await fetch(`${window.hall.url}/v1/games`)).json();
    const { type } = await (await window.hall.fetch('leaderboard')).json();
    return [window.table.findings.verdict.line, games[0].game, type];
  });
  await hall.server.start('data', ...flags);
  const [verdict, ...fetched] = await playing;
  assert.match(verdict, /match their proofs, and nobody could have chosen one/);
  assert.deepEqual(fetched, ['slop', 'leaderboard']);
  hall.forgiveFailedConnections();
  assert.deepEqual(hall.errors, []);

  const headers = { Authorization: 'Bearer known-only-to-the-operator' };
  const order = { method: 'POST', headers, body: '{"type":"orders"}' };
  await assert.rejects(
    page.evaluate((init) => fetch(`${window.hall.url}/v1/admin`, init), order),
    /Failed to fetch/,
  );
  hall.errors = [];
});

hallTest(
  'the example page shows a live table, with the module that the server serves',
  async (hall) => {
    await restart(hall, '--allow-origin', SITE);
    const example = readFileSync(
      join(project, 'node_modules/dicehall/examples/table.html'),
      'utf8',
    );
    pages['/table'] = example.replaceAll('http://127.0.0.1:7070', hall.server.url);
    const ada = await hall.arrive('<b>Ada');
    const table = await openTable(ada, PIG);
    const onlooker = await hall.newPage(PHONE);
    await onlooker.goto(`${SITE}/table?table=${table}`);
    await sees(onlooker, '<b>Ada 0 ◀');
    await playPig(ada);
    await headline(onlooker, 'pig: over');
    await sees(onlooker, /All \d+ rolls match their proofs/);
  },
);

hallTest('only an allowed site frames the page, where its user plays', async (hall) => {
  const source = `${hall.server.url}/#jwt=${await jwtFor('7', 'Ada')}`;
  pages['/framed'] =
    `${pages['/']}<iframe src="${source}" allow="screen-wake-lock" width="340" height="600"></iframe>`;
  const page = await hall.newPage(PHONE);
  const refused = page.waitForEvent('console', (message) =>
    /frame-ancestors 'none'/.test(message.text()),
  );
  await page.goto(`${SITE}/framed`);
  await refused;
  hall.errors = [];

  await restart(hall, '--allow-origin', SITE, ...WITH_LOGINS);
  await page.reload();
  const frame = await (await page.waitForSelector('iframe')).contentFrame();
  await named(frame, 'Ada');
  const unframed = await newTab(page, source);
  await named(unframed, 'Ada');
  const { table } = await ask(unframed, { type: 'create', ...PIG });
  await frame.evaluate((id) => location.assign(`#/table/${id}`), table);
  await playPig(frame);
  await sees(frame, /match their proofs/);
  hall.errors = hall.errors.filter((error) => !error.startsWith('Blocked autofocusing'));
});

hallTest(
  'an invitation leads through the site’s login to its table, and the token is gone',
  async (hall) => {
    await restart(hall, ...WITH_LOGINS, '--guests', 'none');
    const ada = await hall.newPage(PHONE);
    await ada.goto(`/#/me?jwt=${await jwtFor('7', 'Ada')}`);
    await sees(ada, 'Your name comes from the site');
    assert.equal(new URL(ada.url()).hash, '#/me');
    await absent(ada.getByRole('button', { name: /Rename|link code|recovery key/ }));
    await assertAccessible(ada);
    const table = await openTable(ada, { game: 'pig' });

    pages['/in'] = async () => `${hall.server.url}/#jwt=${await jwtFor('8', 'Bob')}`;
    const bob = await hall.newPage(PHONE);
    await bob.goto(`/#/table/${table}`);
    await sees(bob, 'Sign in at localhost');
    await absent(bob.getByLabel('Your name'));
    await assertAccessible(bob);
    await follow(bob, /Sign in at/);
    await headline(bob, /Ada/);
    await bob.reload();
    await named(bob, 'Bob');
    const devtools = await bob.context().newCDPSession(bob);
    const { entries } = await devtools.send('Page.getNavigationHistory');
    assert.doesNotMatch(entries.map(({ url }) => url).join(), /jwt/);
    assert.doesNotMatch(
      await bob.evaluate(() => JSON.stringify([localStorage, sessionStorage])),
      /eyJ/,
    );
  },
);

hallTest(
  'a bad login says why, an ended one is renewed, and the next user ends the last',
  async (hall) => {
    await restart(hall, ...WITH_LOGINS, '--guests', 'casual');
    const page = await hall.arrive('Guest', '/', PHONE);
    await press(page, 'Find an opponent');
    await sees(page, 'Guests cannot play rated games');
    await page.getByRole('link', { name: /Sign in at/ }).waitFor();
    await page.goto(`/#jwt=${await jwtFor('7', 'Ada', 1)}`);
    await sees(page, 'The JWT has expired');
    await assertAccessible(page);
    await press(page, 'Go on without it');
    await named(page, 'Guest');

    await page.goto(`/#jwt=${await jwtFor('7', 'Ada')}`);
    await named(page, 'Ada');
    const phone = await hall.newPage();
    await phone.goto(`/#jwt=${await jwtFor('7', 'Ada')}`);
    await named(phone, 'Ada');
    await ask(phone, { type: 'sign_out_others' });
    await sees(page, 'Your login here has ended');
    await newTab(page, `/#jwt=${await jwtFor('7', 'Ada L')}`);
    await named(page, 'Ada L');

    await page.goto(`/#jwt=${await jwtFor('8', 'Bob')}`);
    await named(page, 'Bob');
    await press(page, 'Switch');
    const known = () => page.getByRole('button', { name: /^Continue as/ }).allTextContents();
    assert.deepEqual(await known(), ['Continue as Bob', 'Continue as Guest']);
    for (const next of ['', await jwtFor('9', 'Cy', 1)]) {
      await page.goto(`/#jwt=${await jwtFor('8', 'Bob')}`);
      await page.locator('#player:visible').waitFor();
      await page.goto(`/#jwt=${next}`);
      if (next) await press(page, 'Go on without it');
      await sees(page, 'Continue as Guest');
      assert.deepEqual(await known(), ['Continue as Guest']);
    }
  },
);
