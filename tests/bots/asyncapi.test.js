// Holds the AsyncAPI document to what the server really sends and accepts.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { TypeScriptGenerator } from '@asyncapi/modelina';
import { Parser } from '@asyncapi/parser';
import Ajv from 'ajv';
import { Client } from './client.js';
import { Hall } from './programs.js';

const DOCUMENT = '/v1/asyncapi.json';

/** Boards on which the first roll wins, and on which nobody can. */
const SHORT = { board: { ladders: [1, 2, 3, 4, 5, 6].map((foot) => [foot, 100]) } };
const ENDLESS = {
  board: { snakes: [11, 12, 13, 14, 15, 16].map((head) => [head, 1]) },
  shield: false,
  knockback: false,
  toggle: false,
};

/** `events` leaves out those of games that have no script here. */
async function readContract(hall) {
  const { games } = JSON.parse(await hall.get('/v1/games'));
  const others = games.map(({ game }) => game).filter((game) => !['slop', 'chuck'].includes(game));
  const document = JSON.parse(await hall.get(DOCUMENT));
  const ajv = new Ajv({ strictTypes: false, keywords: ['components'] });
  ajv.addSchema({ components: document.components }, 'document');
  const follow = ({ $ref }) =>
    $ref
      .split('/')
      .slice(1)
      .reduce((at, key) => at[key], document);
  const validators = (operation) =>
    new Map(
      document.operations[operation].messages
        .map(follow)
        .map((link) => [follow(link).name, ajv.getSchema(`document${link.$ref}/payload`)]),
    );
  const events = document.components.schemas.Event.anyOf
    .filter(({ $ref }) => !others.some((game) => $ref.toLowerCase().includes(`/${game}`)))
    .map((link) => follow(link).properties.type.const);
  return { requests: validators('receiveRequest'), messages: validators('sendMessage'), events };
}

function assertSameSet(actual, expected) {
  assert.deepEqual([...new Set(actual)].sort(), [...new Set(expected)].sort());
}

/** Yields every object within a JSON value. */
function* objectsIn(value) {
  if (value === null || typeof value !== 'object') return;
  if (!Array.isArray(value)) yield value;
  for (const inner of Object.values(value)) yield* objectsIn(inner);
}

async function playSlop(ada, bob) {
  const options = { finish: 'exact', board: { snakes: [[7, 2]], ladders: [[10, 97]] } };
  // Both reach square 6, where Bob knocks Ada back.
  const practice = { dice: [[6], [6]], seed: 1, skip: 0 };
  const table = await ada.create('slop', { seats: 3, options, practice, turn_seconds: 3600 });
  await bob.do('join', { table: table.toLowerCase() });
  await bob.do('list', { game: 'slop' });
  await ada.do('start', { table, bots: [] });
  for (const [player, decision] of [
    [ada, 'keep'],
    [bob, 'toggle'],
  ]) {
    await player.turn(table);
    await player.act(table, 'roll');
    await player.do('preview', { table });
    await player.act(table, decision);
  }
  await ada.do('chat', { table, text: 'Ouch' });
  await ada.do('stats', { table });
  await bob.do('leave', { table });
  await ada.do('join', { table, recent: 3 });
  await ada.do('leave', { table });

  // Ada is shielded at 7, climbs from 10, overshoots and wins.
  const script = {
    options: { ...options, toggle: false },
    practice: {
      dice: [
        [6, 1, 3, 6, 3],
        [1, 1, 1, 1],
      ],
    },
  };
  await ada.play(await ada.create('slop', { bots: ['never'], ...script }));
  const lineup = ['simple', 'random', 'spoiler', 'never'];
  await ada.play(await ada.create('slop', { lineup, options: { dice: 3 }, practice: { seed: 1 } }));
}

async function playChuck(ada, bob) {
  const table = await ada.create('chuck', { seats: 4, bots: ['simple'], turn_seconds: 1 });
  await bob.do('join', { table, since: 0 });
  await bob.do('list');
  await ada.act(table, 'bet', { bet: 'sixes' });
  await ada.act(table, 'cancel', { bet: 6 });
  await ada.act(table, 'bet', { bet: 'ones' });
  await ada.act(table, 'clear');
  await ada.act(table, 'add_credits', { amount: 5 });
  await ada.act(table, 'reset');
  await ada.act(table, 'bet', { bet: 'field' });
  await ada.act(table, 'roll', { entropy: 'abc', seal: 'aB'.repeat(32) });
  await ada.until(() => ada.views.get(table).state.round === 1); // Bob's time has run out.
  await ada.do('stats', { table });

  const fields = { seats: 1, options: { rounds: 1 }, practice: { dice: [1, 2, 3] }, key: 'once' };
  await ada.act(await ada.create('chuck', { ...fields, private: true }), 'roll');
}

async function playLiars(ada, bob) {
  const table = await ada.create('liars');
  await bob.do('join', { table });
  for (const player of [ada, bob]) await player.act(table, 'roll');
  await ada.act(table, 'bid', { count: 2, face: 3 });
  await bob.do('join', { table });
}

async function comeTooLate(ada, bob) {
  const table = await ada.create('chuck', { options: { rounds: 3 } });
  await ada.act(table, 'roll');
  await ada.act(table, 'roll');
  await bob.do('join', { table });
  await bob.act(table, 'roll');
  await ada.act(table, 'roll');
}

async function spendAnEvening(ada, bob) {
  const first = await ada.create('slop', { options: SHORT });
  await bob.do('join', { table: first });
  await ada.do('pause', { table: first });
  await ada.do('resume', { table: first });
  await Promise.all([ada.play(first), bob.play(first)]);
  const pick = { game: 'slop', seats: 3, options: SHORT, bots: ['simple'], turn_seconds: 86400 };
  const { table: called } = await ada.do('rematch', { table: first, ...pick });
  await ada.do('unseat', { table: called, player: bob.welcome.player });
  await bob.do('join', { table: called });
  await ada.do('unseat', { table: called, player: bob.welcome.player });
  await ada.play(called);
  await ada.do('watch', { table: called });
}

async function useTwoDevices(connect) {
  const desktop = await connect({ name: 'Cy' });
  await desktop.do('recovery_key');
  const phone = await connect({ code: (await desktop.do('link')).code });
  await phone.do('mine');
  await phone.do('watch', { table: await desktop.create('chuck'), passive: true });
  await phone.do('queue');
  await desktop.do('queue');
  await desktop.do('unqueue');
  await desktop.do('rename', { name: 'Cyril' });
  await desktop.ask('rename', { name: '' });
  await phone.do('sign_out_others');
}

async function playEveryGame(ada) {
  for (const { game, seats, strategies, drop_in: dropIn } of (await ada.do('games')).games) {
    const lineup = Array(seats.min).fill(strategies[0].strategy);
    const table = await ada.create(game, dropIn ? {} : { lineup });
    if (!dropIn) await ada.play(table);
    await ada.do('stats', { table });
  }
}

async function compete(ada, bob, host) {
  await ada.do('queue', { game: 'slop' });
  await ada.do('unqueue');
  await ada.do('queue', { game: 'slop', bots: true });
  await bob.do('queue', { game: 'slop' });
  const { table: rated } = await bob.hears((message) => message.rated);
  await bob.do('leave', { table: rated });
  await ada.do('leaderboard');
  await ada.do('leaderboard', { game: 'slop' });
  await ada.do('watch', { table: rated });
  await bob.do('queue', { game: 'slop', house: 'perfect', house_after_seconds: 0 });
  await bob.hears(
    ({ type, seats }) => type === 'joined' && seats.some((who) => who?.strategy === 'perfect'),
  );

  const players = [ada.welcome.player, bob.welcome.player];
  await bob.do('leave', { table: await host.create('slop', { players }) });
  const table = await host.create('slop', { players, options: SHORT });
  const listed = (await ada.do('list')).tables.find((entry) => entry.table === table);
  assert.deepEqual(listed.reserved, players);
  await ada.do('join', { table });
  await bob.do('join', { table });
  await host.do('analysis', { table });
  await Promise.all([ada.play(table), bob.play(table)]);
  await ada.do('rematch', { table });
  await ada.do('history');
  await ada.do('history', { before: 1, game: 'slop' });
  await ada.do('history', { all: true });

  const reviewed = await host.create('slop', { lineup: ['simple', 'random'] });
  await host.play(reviewed);
  await host.do('analysis', { table: reviewed });
}

async function holdTournaments(ada, bob, host) {
  const terms = {
    name: 'Cup',
    game: 'slop',
    options: SHORT,
    turn_seconds: 3600,
    wait_seconds: 3600,
  };
  const more = { games_per_pair: 1, system: 'swiss', rounds: 1, house: ['simple'], starts_with: 9 };
  const { table } = await host.do('create_tournament', { ...terms, ...more, key: 'cup' });
  for (const player of [ada, bob, host]) await player.do('enter', { table });
  await host.do('withdraw', { table, player: host.welcome.player });
  await host.do('start', { table });
  const { playing } = await host.until(async () => {
    const report = await host.do('tournament', { table, games_of: 'house-1', cross_table: true });
    return report.playing.length > 0 && report;
  });
  const player = [ada, bob].find(({ welcome }) => playing[0].players.includes(welcome.player));
  await host.do('watch', { table: playing[0].table });
  await player.do('leave', { table: playing[0].table });
  await host.hears((message) => message.table === table && message.status === 'over');
  await host.do('mine');
  const { table: long } = await host.do('create_tournament', { ...terms, house: ['simple'] });
  for (const one of [ada, bob]) await one.do('enter', { table: long });
  await host.do('start', { table: long });
  for (const type of ['withdraw', 'enter'])
    await host.do(type, { table: long, player: ada.welcome.player });
  await host.do('call_off', { table: long });
  await player.do('call_off', { table: (await player.do('create_tournament', terms)).table });
  await player.do('tournament', { table, cross_table: true });
}

test('the official parser accepts the document', async (t) => {
  const hall = await Hall.open(t);
  const text = await hall.get(DOCUMENT);
  assert.doesNotMatch(text, /"\$ref": "[^#]/, 'it must need nothing from elsewhere');
  const { document, diagnostics } = await new Parser().parse(text);
  const errorsAndWarnings = diagnostics.filter(({ severity }) => severity <= 1);
  assert.deepEqual(errorsAndWarnings, []);
  assert.match(document.version(), /^3\./);
});

test('generated code has a name for every type, and gives each game its own options', async (t) => {
  const hall = await Hall.open(t);
  const models = await new TypeScriptGenerator().generate(JSON.parse(await hall.get(DOCUMENT)));
  const code = new Map(models.map(({ modelName, result }) => [modelName, result]));
  assert.doesNotMatch([...code].join(), /Anonymous/);
  assert.match(code.get('SlopJoined'), /options: SlopOptions/);
  assert.match(code.get('SlopOptions'), /knockback/);
  assert.doesNotMatch(code.get('SlopOptions'), /rounds/);
});

test('it has the request types that the server knows', async (t) => {
  const hall = await Hall.open(t);
  const { message } = await (await Client.connect(hall, { name: 'Ada' })).ask('unknown');
  const known = message.split('one of: ')[1].split(', ');
  assertSameSet((await readContract(hall)).requests.keys(), known);
});

test('real traffic matches it', async (t) => {
  // The house plays the endless game faster than a busy machine reads it.
  const hall = await Hall.open(t, '--max-output-bytes', 0);
  const { requests, messages, events } = await readContract(hall);
  const clients = [];
  const connect = async (hello) => clients[clients.push(await Client.connect(hall, hello)) - 1];
  const ada = await connect({ name: 'Ada' });
  const bob = await connect({ name: 'Bob', bot: true });
  const host = await connect({ name: 'Host' });
  const spectator = await connect({ name: 'Eve' });

  const drawn = await spectator.create('slop', { lineup: ['never', 'never'], options: ENDLESS });
  await playSlop(ada, bob);
  await playChuck(ada, bob);
  await playLiars(ada, bob);
  await comeTooLate(ada, bob);
  await spendAnEvening(ada, bob);
  await useTwoDevices(connect);
  await playEveryGame(host);
  await compete(ada, bob, host);
  await holdTournaments(ada, bob, host);
  await spectator.play(drawn);
  await ada.ask('stats', { table: 'nowhere' });

  const table = await ada.create('slop', { bots: ['simple'] });
  await host.create('slop', { players: [ada.welcome.player, null], bots: ['simple'] });
  await host.do('watch', { table });
  await host.do('chat', { table, text: 'Good luck' });
  await host.do('report', { table, player: ada.welcome.player, reason: 'Too quiet' });
  ada.socket.close();
  await host.hears((message) => message.type === 'presence' && message.table === table);

  await hall.run('dicehall-server', 'backup', 'copy').succeeds();
  await hall.server.kill();
  await hall.run('dicehall-server', '--data', 'restored', 'restore', 'copy').succeeds();
  const operator = ['--admin-secret', 'known-only-to-the-operator', '--listen', hall.address];
  const access = ['--password', 'sesame', '--public-url', 'https://dice.example.org'];
  const [site] = JSON.parse(readFileSync(new URL('../logins.json', import.meta.url), 'utf8'));
  access.push('--jwt-secret', site.key, '--login-url', 'https://example.org/in');
  await hall.serve('--data', 'restored', '--rate-limit', 1, ...operator, ...access);
  await (await connect({ jwt: site.good })).do('games');
  const back = await connect({ token: ada.welcome.token });
  await back.do('watch', { table, since: 0 });
  await back.hears(({ type }) => type === 'update');
  const admin = (...words) =>
    hall.run('dicehall-server', ...operator, 'admin', ...words).succeeds();
  await admin('notice', 'Closing soon');
  await connect({ name: 'Guest', password: 'sesame' });
  await admin('rename', ada.welcome.player, 'Ada L');
  await admin('mute', ada.welcome.player, '--for', '1h', '--reason', 'Too loud');
  await back.until(async () => (await back.ask('chat', { table, text: 'Hi' })).code === 'muted');
  await admin('close', table);
  await admin('withdraw-notice');
  await back.hears(({ type }) => type === 'notice_withdrawn');
  await back.until(async () => (await back.ask('list')).code === 'rate_limited');

  const directions = [
    [requests, clients.flatMap((client) => client.sent)],
    [messages, clients.flatMap((client) => client.heard)],
  ];

  await t.test('every message is valid', () => {
    for (const [validators, traffic] of directions) {
      for (const message of traffic) {
        const validate = validators.get(message.type);
        if (!validate?.(message)) assert.fail(JSON.stringify([message, validate?.errors]));
      }
    }
  });

  await t.test('every type of message and of event was seen', () => {
    for (const [validators, traffic] of directions) {
      assertSameSet(
        traffic.map(({ type }) => type),
        validators.keys(),
      );
    }
    const seen = clients.flatMap((client) => client.heard).flatMap(({ events }) => events ?? []);
    assertSameSet(
      seen.map(({ type }) => type).filter((type) => events.includes(type)),
      events,
    );
  });

  await t.test('an undeclared field is invalid at any depth', () => {
    for (const [validators, traffic] of directions) {
      const scripted = new Set(traffic.filter((one) => one.description).map(({ table }) => table));
      const shapeOf = (message) => [...objectsIn(message)].flatMap(Object.keys).join();
      for (const message of new Map(
        traffic.map((one) => [one.type + shapeOf(one), one]),
      ).values()) {
        // A description holds schemas and labels, whose keys are its own. So are those of a script's
        // state, and of its moves' arguments.
        const open = message.type === 'games' ? Object.values(message) : [message.description];
        const columns = message.waiting?.flatMap(({ moves = [] }) =>
          moves.map((one) => one.arguments),
        );
        if (scripted.has(message.table)) open.push(message.state, columns);
        const exempt = new Set(objectsIn(open));
        for (const object of [...objectsIn(message)].filter((one) => !exempt.has(one))) {
          object.undeclared = 1;
          assert.ok(!validators.get(message.type)(message), JSON.stringify(message));
          delete object.undeclared;
        }
      }
    }
  });
});
