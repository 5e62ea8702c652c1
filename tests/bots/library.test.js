// The library as its package has it, in Node and Bun.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { test } from 'node:test';

import { SignJWT } from 'jose';
import WebSocket, { WebSocketServer } from 'ws';

import { Client } from './client.js';
import { installPackage, npm } from './package.js';
import { eventually, Hall } from './programs.js';

const { checkout, project } = installPackage();
const library = await import(createRequire(join(project, 'index.js')).resolve('dicehall'));
/** Its package's script, which would link it, is not run. */
const OVEN = join(import.meta.dirname, 'node_modules/@oven');
const BUN = join(OVEN, readdirSync(OVEN).sort()[0], 'bin/bun');
const ALL_VERIFIED =
  /All \d+ rolls match their proofs, and (after the first rounds )?nobody could have chosen one/;
const PIG = { game: 'pig', bots: ['hold20'] };
const holdAt20 = ({ state }) => (state.pot < 20 ? 'roll' : 'hold');

async function connect(t, hall, options = { name: 'Ada' }) {
  const connected = await library.connect(hall.url, options);
  t.after(() => connected.close());
  return connected;
}

/** Stands between the library and the server. `change` cuts the line by giving null. */
async function frontFor(t, hall, change, changeRequest = (request) => request) {
  const front = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  t.after(() => front.close());
  await once(front, 'listening');
  front.on('connection', (near) => {
    const far = new WebSocket(hall.url).on('error', () => {});
    const opened = once(far, 'open');
    near.on('message', (text) =>
      opened.then(
        () => far.send(JSON.stringify(changeRequest(JSON.parse(text)))),
        () => {},
      ),
    );
    near.on('close', () => far.terminate());
    far.on('close', () => near.terminate());
    far.on('message', (text) => {
      const changed = change(JSON.parse(text));
      if (changed) near.send(JSON.stringify(changed));
      else near.terminate();
    });
  });
  return { url: `http://127.0.0.1:${front.address().port}` };
}

test('a TypeScript file that uses it type-checks', () => {
  copyFileSync(join(import.meta.dirname, 'uses-the-library.ts'), join(project, 'uses.ts'));
  const tsc = join(checkout, 'client-js/node_modules/.bin/tsc');
  for (const [module, resolution] of [
    ['nodenext', 'nodenext'],
    ['esnext', 'bundler'],
  ]) {
    const flags = ['--module', module, '--moduleResolution', resolution, '--target', 'es2022'];
    execFileSync(tsc, ['--strict', '--noEmit', ...flags, 'uses.ts'], {
      cwd: project,
      stdio: 'inherit',
    });
  }
});

for (const [name, runtime] of [
  ['Node', process.execPath],
  ['Bun', BUN],
]) {
  test(`${name}: the example bot plays through a killed server, and verifies its rolls`, async (t) => {
    const hall = await Hall.open(t);
    let killed;
    const front = await frontFor(t, hall, (message) => {
      if (killed || message.seq !== 3) return message;
      killed = hall.server.kill();
      return null;
    });
    const example = join(project, 'node_modules/dicehall/examples/bot.js');
    const bot = hall.script(runtime, example, front.url);
    const [, table] = await bot.prints(/watch\/(\S+)\n/);
    await eventually(
      () => killed?.then(() => true),
      () => 'the third update',
    );
    assert.ok(!bot.ended);
    await hall.serve();
    assert.match(await bot.succeeds(), ALL_VERIFIED);
    assert.match(await hall.replay(table), ALL_VERIFIED);
    assert.equal(
      readdirSync(join(hall.folder, 'dicehall-state')).length,
      1,
      'only the token is left',
    );
  });
}

test('the starter bot installs and starts as its manual says', async (t) => {
  const hall = await Hall.open(t);
  npm(join(checkout, 'bots/javascript'), 'ci');
  const bot = hall.script(
    process.execPath,
    join(checkout, 'bots/javascript/bot.js'),
    '--server',
    hall.url,
  );
  await bot.prints(/JavaScript bot is player/);
});

test('lost answers make no second table, move or match, and no update is missed or repeated', async (t) => {
  const hall = await Hall.open(t);
  const cut = new Set();
  const cutsOnce = (name) => !cut.has(name) && cut.add(name);
  const front = await frontFor(t, hall, (message) => {
    const { type, seq, re, game } = message;
    const isLost =
      type === 'joined'
        ? cutsOnce(`${game} ${re === undefined}`)
        : type === 'update' && seq % 7 === 1 && seq < 25 && cutsOnce(seq);
    return isLost ? null : message;
  });
  const ada = await connect(t, front);
  const table = await ada.create(PIG);
  const heard = [];
  table.on('change', ({ update }) => update && heard.push(update));
  let moves = 0;
  await table.play((view) => (moves++, holdAt20(view)));
  const log = await hall.updates(table.id);
  assert.deepEqual(heard, log);
  assert.equal(log.filter(({ cause }) => cause.seat === 0).length, moves);
  assert.match(table.findings.verdict.line, ALL_VERIFIED);

  const match = await ada.queue({ game: 'pig', house: 'hold20', house_after_seconds: 0 });
  assert.ok(cut.has('pig false') && cut.has('pig true') && cut.has(8));
  assert.deepEqual((await ada.insist({ type: 'mine' })).tables, [match.id]);
  assert.equal(table.end.code, 'closed');
});

test('two play Liar’s Dice with their cups in hand, beside another game and a spectator', async (t) => {
  const hall = await Hall.open(t);
  const [ada, bob, eve] = await Promise.all(
    ['Ada', 'Bob', 'Eve'].map((name) => connect(t, hall, { name })),
  );
  const first = await ada.create({ game: 'liars', options: { dice: 2 } });
  const seen = await eve.watch(first.id.toLowerCase());
  const second = await bob.join(first.id);
  await assert.rejects(eve.join(first.id), { code: 'table_full' });
  const bluff = (view, { actions, moves }) => {
    if (actions.includes('roll')) return 'roll';
    assert.ok(view.cup.length > 0);
    if (actions.includes('challenge')) return 'challenge';
    const { count, face } = moves.find(({ action }) => action === 'bid').arguments;
    return { action: 'bid', count: count[0], face: face[0] };
  };
  const pig = (await ada.create(PIG)).play(holdAt20);
  const [one, other] = await Promise.all([first.play(bluff), second.play(bluff), pig]);
  assert.deepEqual(one, other);
  while (!seen.view.outcome) await seen.next('change');
  for (const { findings } of [first, second, seen])
    assert.match(findings.verdict.line, /^All \d rolls match/);

  const [again] = await Promise.all([ada.rematch(first.id), bob.rematch(first.id)]);
  while (again.view.status !== 'playing') await again.next('change');
  assert.equal(again.view.seat, 1);
});

test('a changed die or cup stops `play`, and raises the alarm', async (t) => {
  const hall = await Hall.open(t);
  const changed = (dice) => dice.map((die) => (die % 6) + 1);
  const front = await frontFor(t, hall, (message) => {
    if (message.type === 'cup') message.dice = changed(message.dice);
    for (const event of message.events ?? [])
      if (event.type === 'rolled') event.dice = changed(event.dice);
    return message;
  });
  const ada = await connect(t, front);
  for (const [fields, problem] of [
    [PIG, /do not follow from the proof/],
    [{ game: 'liars', bots: ['odds'] }, /your cup was changed/],
  ]) {
    const table = await ada.create(fields);
    const alarms = [];
    table.on('alarm', (text) => alarms.push(text));
    const choose = (_, { actions }) =>
      ['roll', 'challenge'].find((one) => actions.includes(one)) ?? {
        action: 'bid',
        count: 1,
        face: 2,
      };
    await assert.rejects(table.play(choose), /FAILED/);
    assert.match(alarms[0], problem);
  }
});

test('play goes on after a restore, and its verdict keeps a proof that failed before', async (t) => {
  const hall = await Hall.open(t);
  const front = await frontFor(t, hall, (message) => {
    if (message.type === 'update' && message.cause && message.seq === 1)
      message.proof.secret = '0'.repeat(64);
    return message;
  });
  const table = await (await connect(t, front)).create({ game: 'yacht', seats: 1 });
  table.on('alarm', () => {});
  await hall.run('dicehall-server', 'backup', 'copy').succeeds();
  await table.act('roll');
  await hall.server.kill();
  const playing = table.play((_, { actions, moves }) =>
    actions.includes('score') ? { action: 'score', box: moves.at(-1).arguments.box[0] } : 'roll',
  );
  await hall.run('dicehall-server', '--data', 'restored', 'restore', 'copy').succeeds();
  await hall.serve('--data', 'restored');
  await playing;
  assert.match(table.findings.verdict.line, /^1 proof FAILED/);
});

test('a lost connection loses no chat, and makes no other table pass for a match', async (t) => {
  const hall = await Hall.open(t);
  let isCut = false;
  const front = await frontFor(t, hall, (message) =>
    message.text === 'two' && !isCut && (isCut = true) ? null : message,
  );
  const [ada, bob] = [await connect(t, front), await connect(t, hall, { name: 'Bob' })];
  (await ada.create({ game: 'yacht' })).close();
  const table = await ada.watch((await bob.create({ game: 'pig' })).id);
  const lines = [];
  table.on('message', ({ text }) => lines.push(text));
  const match = ada.queue({ game: 'pig' });
  await ada.ask({ type: 'list' });
  for (const text of ['one', 'two', 'three'])
    await bob.ask({ type: 'chat', table: table.id, text });
  await eventually(
    () => lines.length >= 3,
    () => 'the chat',
  );
  assert.deepEqual(lines, ['one', 'two', 'three']);
  assert.equal((await bob.queue({ game: 'pig' })).id, (await match).id);

  assert.equal(await ada.join(table.id.toLowerCase()), table);
  assert.equal(table.view.seat, 1);
});

test('mistakes and refusals are told, and nothing waits for ever', async (t) => {
  const hall = await Hall.open(
    t,
    '--password',
    'sesame',
    '--admin-secret',
    'known-only-to-the-operator',
  );
  await assert.rejects(library.connect('localhost:7070', { name: 'Ada' }), /not an address/);
  await assert.rejects(library.connect(hall.url, {}), /give a name/);
  await assert.rejects(library.connect(hall.url, { name: 'Ada' }), { code: 'bad_password' });
  const ada = await connect(t, hall, { name: 'Ada', password: 'sesame' });
  assert.equal((await (await ada.fetch('leaderboard?game=pig')).json()).game, 'pig');
  await assert.rejects(ada.fetch('tables/K7QM-2XWD/log'), { code: 'no_such_table' });
  await assert.rejects(ada.create({ game: 'chess' }), { code: 'bad_request' });
  await assert.rejects(
    (await ada.create(PIG)).play(() => 'hold'),
    /hold is not allowed now; you may: roll/,
  );
  const open = await ada.create({ game: 'pig' });
  open.on('change', () => open.act('roll').catch(() => {}));
  await assert.rejects(open.act('roll'), { code: 'not_your_turn' });
  const leaving = new AbortController();
  const queued = ada.queue({ game: 'pig' }, leaving.signal);
  leaving.abort();
  await assert.rejects(queued, { code: 'closed' });

  const waiting = [open.play(holdAt20), ada.queue({ game: 'pig' })].map((one) =>
    assert.rejects(one, { code: 'banned' }),
  );
  const operator = ['--admin-secret', 'known-only-to-the-operator', '--listen', hall.address];
  await hall.run('dicehall-server', ...operator, 'admin', 'ban', ada.welcome.player).succeeds();
  await Promise.all(waiting);
  await hall.server.kill();
  await assert.rejects(library.connect(hall.url, { name: 'Ada' }), /no Dicehall server answers at/);
});

test('a login that runs out is renewed from its site, but not one that was signed out', async (t) => {
  const secret = 'a secret that only a site and its hall know';
  const flags = ['--jwt-secret', secret, '--guests', 'none'];
  const hall = await Hall.open(t, ...flags);
  const signed = () =>
    new SignJWT({ sub: '7', name: 'Ada' })
      .setExpirationTime('1h')
      .setProtectedHeader({ alg: 'HS256' })
      .sign(Buffer.from(secret));
  let asked = 0;
  const jwt = () => (++asked === 2 ? Promise.reject(new Error('the site is down')) : signed());
  // As a guest's name, a token gets the refusal that it would once it had run out.
  let hasRunOut = true;
  const front = await frontFor(
    t,
    hall,
    (message) => (message.seq === 1 && asked === 1 ? null : message),
    ({ token, ...rest }) => (token && hasRunOut ? { ...rest, name: 'Ada' } : { ...rest, token }),
  );
  const ada = await connect(t, front, { jwt });
  const { player, token } = ada.welcome;
  await (await ada.create(PIG)).play(holdAt20);
  assert.deepEqual([ada.welcome.player, ada.welcome.token === token, asked], [player, false, 3]);

  hasRunOut = false;
  const closed = ada.next('closed');
  await (await Client.connect(hall, { jwt: await signed() })).do('sign_out_others');
  await closed;
  assert.deepEqual([ada.end.code, asked], ['bad_token', 3]);
});
