// Times a first and a second visit on a slow line. See docs/performance.md.

import { once } from 'node:events';
import { connect, createServer } from 'node:net';

import { chromium } from 'playwright-core';

import { findBrowser, Server } from './programs.js';

const ROUND_TRIP_MS = 200;
const ROUNDS = 5;

let traffic;

/** Delays all traffic, and a new connection by a round trip more, as TCP's handshake does. */
function carry(page, port) {
  const established = performance.now() + ROUND_TRIP_MS;
  const server = connect(port, '127.0.0.1');
  for (const [from, to] of [
    [page, server],
    [server, page],
  ]) {
    let passed = Promise.resolve();
    const delay = (pass) => {
      const wait = Math.max(0, established - performance.now()) + ROUND_TRIP_MS / 2;
      passed = Promise.all([passed, new Promise((due) => setTimeout(due, wait))]).then(pass);
    };
    from.setNoDelay().on('error', () => {});
    from.on('data', (bytes) => delay(() => to.write(bytes)));
    from.on('close', () => delay(() => to.end()));
  }
  page.once('data', () => traffic.connections++);
  page.on('data', (bytes) => (traffic.requests += bytes.toString().startsWith('GET ')));
  server.on('data', (bytes) => (traffic.bytes += bytes.length));
  line.on('cut', () => page.destroy());
}

/** The time is until a newcomer is asked for a name; the traffic, until the line is quiet. */
async function visit(context) {
  const page = await context.newPage();
  traffic = { connections: 0, requests: 0, bytes: 0 };
  const start = performance.now();
  await page.goto(`http://127.0.0.1:${line.address().port}/`, { waitUntil: 'commit' });
  await page.waitForFunction(() => document.querySelector('main input'));
  const ms = Math.round(performance.now() - start);
  await page.waitForLoadState('networkidle');
  await page.close();
  line.emit('cut');
  return { ms, ...traffic };
}

function medians(visits) {
  const median = (key) => visits.map((one) => one[key]).sort((a, b) => a - b)[ROUNDS >> 1];
  return Object.fromEntries(Object.keys(visits[0]).map((key) => [key, median(key)]));
}

const hall = new Server();
await hall.start();
const line = createServer((page) => carry(page, new URL(hall.url).port)).setMaxListeners(0);
await once(line.listen(0, '127.0.0.1'), 'listening');
const browser = await chromium.launch({ executablePath: findBrowser('CHROMIUM', ['chromium']) });
const [first, second] = [[], []];
for (let round = 0; round < ROUNDS; round++) {
  const context = await browser.newContext();
  first.push(await visit(context));
  second.push(await visit(context));
  await context.close();
}
console.table({ first: medians(first), second: medians(second) });
await browser.close();
line.close();
await hall.stop();
