// Usage: node greedy.js URL ROLE
// A bystander, or one client that asks for too much. Prints a line once it is under way.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import WebSocket from 'ws';

const [url, role] = process.argv.slice(2);
const site = url.replace('ws:', 'http:').replace('/v1/ws', '');
const times = (count, make) => Promise.all(Array.from({ length: count }, (_, i) => make(i)));

/** Gives `ask`, which waits for the answer and leaves every other message unread. */
async function connect(hello = { name: 'Greedy' }, id = 0) {
  const socket = new WebSocket(url);
  let awaited;
  socket.on('message', (text) => {
    if (text.includes(`"re":${id},`) || text.includes(`"id":${id}}`)) awaited(JSON.parse(text));
  });
  await once(socket, 'open');
  const ask = (type, fields) =>
    new Promise((resolve) => {
      awaited = resolve;
      socket.send(JSON.stringify({ type, id: ++id, ...fields }));
    });
  return Object.assign(ask, { socket, welcome: await ask('hello', hello) });
}

/** Runs it again and again, from now on. */
function repeat(step) {
  (async () => {
    for (let i = 0; ; i++) await step(i);
  })();
}

const snakes = (heads, tail) => heads.map((head) => [head, tail(head)]);
const UNWINNABLE = { snakes: snakes([94, 95, 96, 97, 98, 99], () => 1) };
const CHAINED = {
  snakes: snakes(Array.from({ length: 97 }, (_, i) => i + 3), (head) => head - 1),
};
const houseOnly = (board) => ({
  game: 'slop',
  lineup: ['never', 'never'],
  options: { board, toggle: false, shield: false },
});

async function watchTheHouse(board) {
  const ask = await connect();
  for (let i = 0; i < 100; i++) assert((await ask('create', houseOnly(board))).table);
  return ask;
}

async function longLog() {
  const ask = await connect();
  const { table } = await ask('create', { game: 'chuck' });
  for (let made = 0; made < 2000; ) {
    const answer = await ask('act', { table, action: 'roll' });
    if (answer.type === 'update') made++;
    else await sleep(answer.retry_after_ms);
  }
  return { table, token: ask.welcome.token };
}

async function solve(leaves) {
  const ask = await connect();
  for (let i = 0; i < (leaves ? 300 : 100); i++) {
    const ladders = [[1 + (i % 50), 51 + Math.floor(i / 50)]];
    const options = { board: { ...UNWINNABLE, ladders } };
    const { table } = await ask('create', { game: 'slop', bots: ['perfect'], options });
    assert(table);
    if (leaves) await ask('leave', { table });
  }
}

const ROLES = {
  /** Acts every 20 ms until its input ends, and then reports. Now and then it reconnects first. */
  async bystander() {
    let ask = await connect();
    const { token } = ask.welcome;
    const { table } = await ask('create', { game: 'chuck' });
    const [waits, returns] = [[], []];
    let [seq, refused] = [0, 0];
    repeat(async (i) => {
      const start = performance.now();
      const reconnects = i % 25 === 1;
      if (reconnects) {
        ask.socket.terminate();
        // New ids, or an update that it catches up on could pass for an answer.
        ask = await connect({ token }, 100 * i);
        if ((await ask('join', { table, since: seq - 1 })).type !== 'joined') refused++;
      }
      const answer = await ask('act', { table, action: 'roll' });
      if (answer.type === 'update') seq = answer.seq;
      else refused++;
      (reconnects ? returns : waits).push(performance.now() - start);
      await sleep(20);
    });
    const report = () => console.log(JSON.stringify({ waits, returns, refused }));
    process.stdin.resume().on('end', report);
  },
  nobody() {},
  house: () => watchTheHouse(UNWINNABLE),
  chains: () => watchTheHouse(CHAINED),
  boards_left: () => solve(true),
  boards_kept: () => solve(false),
  async tables() {
    for (const ask of await times(900, () => connect()))
      repeat((i) => (i % 2 ? ask('list', { game: 'chuck' }) : ask('create', { game: 'slop' })));
  },
  async downloads() {
    const { table } = await longLog();
    const download = async () => (await fetch(`${site}/v1/tables/${table}/log`)).text();
    times(900, () => repeat(download));
  },
  async catch_ups() {
    const { table, token } = await longLog();
    for (const ask of await times(900, () => connect({ token })))
      repeat(() => ask('watch', { table, since: 0 }));
  },
  async queue() {
    for (const ask of await times(990, () => connect({ name: 'Greedy', bot: true })))
      repeat(() => ask('queue', { game: 'slop', bots: false }));
  },
  async actions() {
    for (const ask of await times(10, () => connect())) {
      const { table } = await ask('create', { game: 'chuck' });
      repeat(() => ask('act', { table, action: 'roll' }));
    }
  },
  async stalled() {
    (await watchTheHouse(CHAINED)).socket.pause();
  },
};

await ROLES[role]();
console.log('under way');
setInterval(() => {}, 1000);
