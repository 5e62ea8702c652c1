// Gives each test a server of its own and players in Chromium, and fails it on a console error.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import axe from 'axe-core';
import { chromium } from 'playwright-core';

import { Line } from './line.js';
import { findBrowser, Server } from './programs.js';

const PATIENCE_MS = 60_000;

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

const browser = await chromium.launch({
  executablePath: findBrowser('CHROMIUM', ['chromium', 'chromium-browser', 'google-chrome']),
  args: ['--disable-gpu', '--disable-quic'],
});
after(() => browser.close());

class Hall {
  server = new Server();
  errors = [];
  #contexts = [];
  #lines = [];

  /** A blank tab in a browser profile of its own. Animation is off unless `options` say otherwise. */
  async newPage(options = {}) {
    const context = await browser.newContext({
      baseURL: this.server.url,
      reducedMotion: 'reduce',
      ...options,
    });
    this.#contexts.push(context);
    context.setDefaultTimeout(PATIENCE_MS);
    context.on(
      'console',
      (message) => message.type() === 'error' && this.errors.push(message.text()),
    );
    context.on('weberror', (error) => this.errors.push(error.error().stack));
    return context.newPage();
  }

  /** A new player, who has opened `path` and given a name. */
  async arrive(name, path = '/', options = {}) {
    return signUp(await this.newPage(options), name, path);
  }

  /** A new player on a phone, and the poor line that is theirs alone. */
  async arriveByPhone(name, viewport = PHONE.viewport) {
    const line = await new Line().open(this.server.url);
    this.#lines.push(line);
    return { line, page: await this.arrive(name, '/', { ...PHONE, viewport, baseURL: line.url }) };
  }

  /** The browser itself reports each attempt to reach a server that is down. */
  forgiveFailedConnections() {
    this.errors = this.errors.filter((error) => !error.startsWith('WebSocket connection to'));
  }

  async close() {
    await Promise.all(this.#contexts.map((context) => context.close()));
    for (const line of this.#lines) line.close();
    await this.server.stop();
  }
}

export function hallTest(name, body) {
  test(name, { timeout: 4 * PATIENCE_MS }, async (t) => {
    const hall = new Hall();
    t.after(() => hall.close());
    await hall.server.start();
    await body(hall);
    assert.deepEqual(hall.errors, []);
  });
}

/** Answers the name question, after opening `path` if one is given. */
export async function signUp(page, name, path) {
  if (path) await page.goto(path);
  await page.getByLabel('Your name').fill(name);
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'Switch' }).waitFor();
  return page;
}

/** Sends requests as the page's player, and gives the last answer with that player's id as `asker`. */
export function ask(page, ...all) {
  return page.evaluate(async (requests) => {
    const { Connection } = await import('/js/net/connection.js');
    const { token } = (await import('/js/net/players.js')).currentPlayer();
    const leaving = new AbortController();
    let asker;
    const connection = new Connection(
      { hello: { token }, signal: leaving.signal, showLink() {} },
      { online: ({ player }) => (asker = player) },
    );
    let answer;
    for (const request of requests) answer = await connection.insist(request);
    leaving.abort();
    return { ...answer, asker };
  }, all);
}

/** Seats the page's player at a new table, with `create` fields that the form lacks, like `practice`. */
export async function openTable(page, fields) {
  const { table } = await ask(page, { type: 'create', ...fields });
  await page.goto(`/#/table/${table}`);
  await page.locator('.table-title', { hasText: table }).waitFor();
  return table;
}

/**
 * Passes each message through `toServer` or `toPage`, which cut the line by giving null. The
 * connection that follows the player's games is left alone.
 */
export function intercept(
  page,
  { toServer = (message) => message, toPage = (message) => message },
) {
  return page.routeWebSocket(/\/v1\/ws$/, (pageSide) => {
    const serverSide = pageSide.connectToServer();
    let followsMyGames = false;
    const relay = (change, target) => (text) => {
      followsMyGames ||= JSON.parse(text).type === 'mine';
      const message = followsMyGames ? JSON.parse(text) : change(JSON.parse(text));
      return message ? target.send(JSON.stringify(message)) : pageSide.close();
    };
    pageSide.onMessage(relay(toServer, serverSide));
    serverSide.onMessage(relay(toPage, pageSide));
  });
}

/** Lets `change` alter the descriptions that the page gets, which it is given by name. */
export function redescribe(page, change) {
  return page.route('**/v1/games', async (route) => {
    const json = await (await route.fetch()).json();
    change(Object.fromEntries(json.games.map((game) => [game.game, game])));
    await route.fulfill({ json });
  });
}

/** Each button in turn, as soon as it is offered. */
export async function press(page, ...names) {
  for (const name of names)
    await page.getByRole('button', { name: new RegExp(`^${name}\\b`) }).click();
}

/** Presses a button that asks first, and gives the question. */
export async function pressAndAgree(page, name) {
  const asked = page.waitForEvent('dialog').then((dialog) => dialog.accept().then(() => dialog));
  await press(page, name);
  return (await asked).message();
}

/** Another tab of the same browser. */
export async function newTab(page, path = '/') {
  const tab = await page.context().newPage();
  await tab.goto(path);
  return tab;
}

/** Rolls and keeps in SLOP, from within the page, which is quicker. Returns once the server has both. */
export async function takeTurn(page) {
  for (const key of ['R', 'K']) {
    await page.waitForFunction((wanted) => {
      const move = document.querySelector(`[aria-keyshortcuts="${wanted}"][aria-disabled="false"]`);
      move?.click();
      return move !== null;
    }, key);
  }
  await page.waitForFunction(() =>
    /to roll|Your turn/.test(document.querySelector('.headline').textContent),
  );
}

/**
 * Plays Pig to its end from within the page, holding at a pot of 20. The page is told that it is
 * hidden, or it would leave each bust up to be read, and a long game would take minutes.
 */
export async function playPig(page) {
  await page.evaluate(() =>
    Object.defineProperty(document, 'hidden', { value: true, configurable: true }),
  );
  await page.waitForFunction(() => {
    const pot = Number(document.querySelector('.facts dd')?.textContent);
    document.querySelector(`[aria-keyshortcuts="${pot < 20 ? 'R' : 'H'}"]`)?.click();
    return document.querySelector('[data-status="over"]');
  });
  await page.evaluate(() => delete document.hidden);
}

export const follow = (page, name) => page.getByRole('link', { name }).click();
export const absent = async (locator) => assert.equal(await locator.count(), 0);
export const sees = (page, text) => page.getByText(text).first().waitFor();
export const headline = (page, name) => page.getByRole('heading', { name }).waitFor();
export const events = (page) =>
  page.getByRole('log', { name: 'Events' }).locator('p').allTextContents();

/** Waits until the table's mark is `verified`, `committed` or `failed`. */
export const marked = (page, mark) => page.locator(`.mark.${mark}`).waitFor();

/** Taps the table's mark, and gives the sentence that it shows. */
export async function explanationOf(page) {
  await page.locator('.mark').click();
  const sheet = page.getByRole('dialog', { name: 'About the dice' });
  const sentence = await sheet.locator('.explanation').textContent();
  await sheet.getByRole('button', { name: 'Close' }).click();
  return sentence;
}

/** In light and dark: axe finds nothing serious, and nothing sticks out sideways. */
export async function assertAccessible(page) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate(() =>
      window.axe.run({ preload: false, resultTypes: ['violations'] }),
    );
    const serious = violations.filter(
      ({ impact }) => impact === 'serious' || impact === 'critical',
    );
    assert.deepEqual(
      serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${colorScheme} ${id}: ${html}`)),
      [],
    );
  }
  assert.ok(
    (await page.evaluate(() => document.documentElement.scrollWidth)) <= page.viewportSize().width,
  );
}
