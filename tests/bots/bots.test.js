// Runs the starter bots against the real server.
import assert from 'node:assert/strict';
import { hash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Client } from './client.js';
import { Hall } from './programs.js';

const LANGUAGES = ['python', 'javascript'];
const startBoth = (hall, ...args) => Promise.all(LANGUAGES.map((one) => hall.bot(one, ...args)));
const finishes = (bot, table) => bot.prints(new RegExp(`${table} unrated (won|lost)\n`));
const tokenFile = ({ folder }) =>
  join(
    folder,
    readdirSync(folder).find((file) => file.endsWith('.token')),
  );

/** A game without paths or knocks, which takes each seat two to ten turns. */
const BRIEF = { dice: 10, board: {}, knockback: false };

test('the bots play each other for ratings, and queue again', async (t) => {
  const hall = await Hall.open(t);
  const bots = await startBoth(hall);
  const [, table, result] = await bots[0].prints(/(\S+) rated (won|lost)\n/);
  await bots[1].prints(new RegExp(`${table} rated ${result === 'won' ? 'lost' : 'won'}\n`));

  const { players } = JSON.parse(await hall.get('/v1/leaderboard'));
  for (const bot of bots) assert.equal(players.find((one) => one.player === bot.player)?.bot, true);

  const causes = (await hall.updates(table)).map(({ cause }) => cause);
  for (const { action, entropy } of causes) assert.equal(entropy !== undefined, action === 'roll');
  assert.match(await hall.replay(table), /after the first rounds nobody could have chosen one/);
  await Promise.all(bots.map((bot) => bot.prints(/( rated (won|lost)\n[^]*){2}/)));
});

for (const language of LANGUAGES) {
  test(`${language}: takes the address of a hall's page, under a path`, async (t) => {
    const hall = await Hall.open(t, '--public-url', 'https://example.org/dice/');
    hall.url = `http://${hall.address}/dice`;
    await hall.bot(language, '--wait');
  });

  test(`${language}: needs a private server's password, and stops without it`, async (t) => {
    const hall = await Hall.open(t, '--password', 'sesame');
    await assert.rejects(hall.bot(language, '--wait'), /it ended without[^]*needs a password/);
    hall.env.DICEHALL_PASSWORD = 'sesame';
    await hall.bot(language, '--wait');
  });

  test(`${language}: opens its seal after a restart, and plays on if it has lost it`, async (t) => {
    const hall = await Hall.open(t);
    let bot = await hall.bot(language, '--wait');
    const ada = await Client.connect(hall, { name: 'Ada' });
    const players = [bot.player, ada.welcome.player];
    const table = await ada.create('slop', { players, options: { board: {} } });
    await ada.do('join', { table });
    const adasTurn = () => ada.until(() => ada.views.get(table).waiting[0]?.seat === 1);
    const sharesFile = () =>
      readdirSync(hall.folder)
        .sort()
        .find((file) => file.endsWith('.shares'));

    for (const lose of [false, true, false]) {
      await adasTurn();
      await bot.kill();
      assert.equal(statSync(join(hall.folder, sharesFile())).mode & 0o777, 0o600);
      if (lose) writeFileSync(join(hall.folder, sharesFile()), '{"cut');
      bot = await hall.bot(language, '--wait');
      await ada.act(table, 'roll', { entropy: 'a' });
      await ada.act(table, 'keep');
    }
    await adasTurn();
    const rolls = (await hall.updates(table))
      .map(({ cause }) => cause)
      .filter((cause) => cause?.seal);
    const opened = rolls
      .slice(1)
      .map(({ entropy }, at) => hash('sha256', entropy) === rolls[at].seal);
    assert.deepEqual(opened, [true, false, true]);
  });

  test(`${language}: keeps a private token, and is the same player with it`, async (t) => {
    const hall = await Hall.open(t);
    const first = await hall.bot(language, '--wait');
    await first.kill();
    assert.equal(statSync(tokenFile(hall)).mode & 0o777, 0o600);

    const host = await Client.connect(hall, { name: 'Host' });
    const players = [first.player, null];
    const table = await host.create('slop', { players, bots: ['simple'], options: BRIEF });
    const second = await hall.bot(language, '--wait');
    assert.equal(second.player, first.player);
    await finishes(second, table); // It was invited while it was away.
  });

  test(`${language}: stops at a server on the wrong store, and keeps its player`, async (t) => {
    const hall = await Hall.open(t);
    const bot = await hall.bot(language, '--wait');
    await hall.server.kill();
    await hall.serve('--data', 'wrong');
    const [said] = await bot.prints(/is player[^]*is player|\S+\.token is unknown.*move that file/);
    assert.ok(said.startsWith(tokenFile(hall)), said);
    assert.deepEqual(await bot.closed, [1, null]);

    await hall.server.kill();
    await hall.serve();
    assert.equal((await hall.bot(language, '--wait')).player, bot.player);
  });

  test(`${language}: takes an empty token file for damage, and none for a newcomer`, async (t) => {
    const hall = await Hall.open(t);
    const first = await hall.bot(language, '--wait');
    await first.kill();
    const file = tokenFile(hall);
    writeFileSync(file, '');
    await assert.rejects(hall.bot(language, '--wait'), /it ended without[^]*\.token is empty/);
    assert.equal(readFileSync(file, 'utf8'), '');

    rmSync(file);
    mkdirSync(`${file}.partial`);
    await assert.rejects(hall.bot(language, '--wait'), /it ended without[^]*\.token/);
    rmSync(`${file}.partial`, { recursive: true });
    assert.notEqual((await hall.bot(language, '--wait')).player, first.player);
  });

  test(`${language}: finishes its game after the server is killed`, async (t) => {
    const hall = await Hall.open(t);
    const bot = await hall.bot(language, '--wait');
    const ada = await Client.connect(hall, { name: 'Ada' });
    const players = [bot.player, ada.welcome.player];
    const table = await ada.create('slop', { players, options: BRIEF });
    await ada.do('join', { table });
    await ada.turn(table);

    await hall.server.kill();
    await bot.prints(/reconnecting/);
    await hall.serve();
    const back = await Client.connect(hall, { token: ada.welcome.token });
    await back.do('join', { table });
    await back.play(table);
    await finishes(bot, table);
  });

  test(`${language}: gives up a connection that has gone silent, and comes back`, async (t) => {
    const hall = await Hall.open(t);
    const bot = await hall.bot(language, '--wait', '--ping-seconds', 0.5);
    hall.server.child.kill('SIGSTOP');
    await bot.prints(/reconnecting/);
    hall.server.child.kill('SIGCONT');
    await bot.prints(new RegExp(`reconnecting[^]*is player ${bot.player}`));
  });

  test(`${language}: plays several tables under a low rate limit`, async (t) => {
    const hall = await Hall.open(t, '--rate-limit', 10);
    const bot = await hall.bot(language, '--wait');
    const host = await Client.connect(hall, { name: 'Host' });
    const fields = { players: [bot.player, null], bots: ['simple'], options: BRIEF };
    const tables = await Promise.all([1, 2, 3, 4, 5, 6].map(() => host.create('slop', fields)));
    for (const table of tables) await finishes(bot, table);
    assert.doesNotMatch(bot.out, /refused|reconnecting/);
  });

  test(`${language}: is measured by \`dicehall arena\``, async (t) => {
    const hall = await Hall.open(t);
    const bot = await hall.bot(language, '--wait');
    const flags = ['--house', 'simple', '--games', 6, '--tables', 3, '--json'];
    const report = await hall.terminal('arena', '--player', bot.player, ...flags).succeeds();
    assert.match(JSON.stringify(JSON.parse(report)), /"games":6\b/);
    await bot.prints(/( unrated (won|lost)\n[^]*){6}/);
  });
}

test('the JavaScript bot is the player whose token a released one has left', async (t) => {
  const hall = await Hall.open(t);
  const { welcome } = await Client.connect(hall, { name: 'Old', bot: true });
  const file = `javascript-ws-${hall.address.replace(/\W/g, '-')}-v1-ws.token`;
  writeFileSync(join(hall.folder, file), welcome.token);
  assert.equal((await hall.bot('javascript', '--wait')).player, welcome.player);
});

test('the bots enter a tournament by its code', async (t) => {
  const hall = await Hall.open(t);
  const tournament = hall.terminal('tournament', '--entrants', 2, '--csv', 'standings.csv');
  const [code] = await tournament.prints(/\b[0-9A-Z]{4}-[0-9A-Z]{4}\b/);
  const watcher = await Client.connect(hall, { name: 'Watcher' });
  await watcher.do('watch', { table: code });
  const bots = await startBoth(hall, '--tournament', code);
  await tournament.succeeds();
  await watcher.hears(({ status }) => status === 'over');
  assert.ok(!watcher.heard.some(({ type }) => type === 'chat'), 'a bot said something');
  const standings = readFileSync(join(hall.folder, 'standings.csv'), 'utf8');
  for (const language of LANGUAGES) assert.ok(standings.includes(language), standings);
  await Promise.all(bots.map((bot) => bot.prints(/ unrated (won|lost)\n/)));
});
