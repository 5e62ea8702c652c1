// One whole game in Firefox, which Playwright cannot drive as Debian builds it.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import puppeteer from 'puppeteer-core';

import { findBrowser, Server } from './programs.js';

test('Firefox plays SLOP against the house, to the review', { timeout: 240_000 }, async (t) => {
  const server = new Server();
  t.after(() => server.stop());
  await server.start();
  const firefox = await puppeteer.launch({
    browser: 'firefox',
    executablePath: findBrowser('FIREFOX', ['firefox-esr', 'firefox']),
    extraPrefsFirefox: { 'ui.prefersReducedMotion': 1 },
    timeout: 120_000,
  });
  t.after(() => firefox.close());
  const page = await firefox.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.setDefaultTimeout(120_000);
  await page.setViewport({ width: 375, height: 553 });

  await page.goto(server.url);
  await (await page.waitForSelector('main input')).type('Ada\n');
  await page.locator('[data-game="slop"] button::-p-text(Play the house)').click();
  await page.locator('[aria-keyshortcuts="R"][aria-disabled="false"]').click();
  await page.waitForSelector('.preview::-p-text(is next)');
  await page.waitForSelector('.mark.verified');
  await page.waitForFunction(() => {
    for (const key of 'RK') document.querySelector(`[aria-keyshortcuts="${key}"]`).click();
    return document.querySelector('.review .graph');
  });

  assert.match(await page.$eval('.headline', (line) => line.textContent), /wins?!/);
  assert.equal(await page.$eval('.alarm', (line) => line.textContent), '');
  assert.deepEqual(errors, []);
});
