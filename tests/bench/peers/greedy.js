// Usage: node greedy.js URL bystanders, or node greedy.js URL flood with the flood as a line of input.
// Prints a line once it is under way, and its report when its input ends.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import http from 'node:http';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import WebSocket from 'ws';

const [url, role] = process.argv.slice(2);
const input = createInterface(process.stdin);
let lastId = 0;

/** Gives `ask`, which waits for the answer and leaves every other message unread. */
async function connect(localAddress) {
  const socket = new WebSocket(url, { localAddress });
  let awaited;
  socket.on('message', (text) => {
    if (awaited?.marks.some((mark) => text.includes(mark))) awaited.resolve(text);
  });
  socket.on('close', (code, why) => awaited?.resolve(`{"type":"closes with ${code} ${why}"}`));
  await once(socket, 'open');
  const ask = async (request) => {
    const id = ++lastId;
    socket.send(JSON.stringify({ ...request, id }));
    const marks = [`"re":${id},`, `"re":${id}}`, `"id":${id}}`];
    const text = await new Promise((resolve) => (awaited = { resolve, marks }));
    awaited = null;
    return text.length < 4000 ? JSON.parse(text) : { type: 'a long answer', table: tableIn(text) };
  };
  return Object.assign(ask, { socket });
}

const tableIn = (text) => /"table":"(.*?)"/.exec(text.toString('utf8', 0, 400))?.[1];

/** Acts every 20 ms, and now and then reconnects first. */
async function bystander(address) {
  let ask = await connect(address);
  const { token } = await ask({ type: 'hello', name: 'Bystander' });
  const { table } = await ask({ type: 'create', game: 'chuck' });
  const seen = { moves: [], returns: [], refused: 0 };
  (async () => {
    for (let i = 0, seq = 0; ; i++) {
      const began = (seen.waiting = performance.now());
      const reconnects = i % 25 === 1;
      if (reconnects) {
        ask.socket.terminate();
        ask = await connect(address);
        if ((await ask({ type: 'hello', token })).type !== 'welcome') seen.refused++;
        if ((await ask({ type: 'join', table, since: seq - 1 })).type !== 'joined') seen.refused++;
      }
      const answer = await ask({ type: 'act', table, action: 'roll' });
      if (answer.type === 'update') seq = answer.seq;
      else seen.refused++;
      (reconnects ? seen.returns : seen.moves).push(performance.now() - began);
      seen.waiting = null;
      await sleep(20);
    }
  })();
  return () => ({ ...seen, waiting: seen.waiting ? performance.now() - seen.waiting : 0 });
}

function get(path, agent) {
  return new Promise((resolve) => {
    const site = url.replace('ws:', 'http:').replace('/v1/ws', '');
    const request = http.get(site + path, { agent }, (response) => {
      response.resume().on('close', () => resolve(response.complete ? response.statusCode : 'cut'));
    });
    request.on('error', () => resolve('cut'));
  });
}

/** Gets one connection ready, and gives what it then does for ever. */
async function flooder(flood, number, count) {
  const names = { ...flood.names, token: flood.tokens[number % flood.players] };
  const fill = (text) => text.replace(/\$(\w+)/g, (_, name) => names[name] ?? ++lastId);
  const loop = flood.loops[number % flood.loops.length];
  if (typeof loop[0] === 'string') {
    const agent = new http.Agent({ keepAlive: true });
    return async () => count(await get(fill(loop[0]), agent));
  }
  let ask = await connect();
  const send = async (request) => {
    const answer = await ask(JSON.parse(fill(JSON.stringify(request))));
    if (answer.table && /^(create|rematch|join)/.test(request.type)) names.own = answer.table;
    return answer.type === 'error' ? answer.code : answer.type;
  };
  if (!flood.reconnects) {
    for (const request of [{ type: 'hello', token: '$token' }, ...flood.setup])
      assert.match(await send(request), /welcome|joined|a long answer/);
  }
  if (!flood.reads) {
    ask.socket.pause();
    return () => {
      for (const request of loop) ask.socket.send(fill(JSON.stringify(request)));
      return sleep(500);
    };
  }
  return async () => {
    for (const request of loop) count(await send(request));
    if (loop.length === 0 || ask.socket.readyState !== WebSocket.OPEN) await sleep(1e6);
    if (!flood.reconnects) return;
    ask.socket.terminate();
    ask = await connect();
  };
}

const ROLES = {
  async bystanders() {
    const [elsewhere, neighbour] = await Promise.all(['127.0.0.2', '127.0.0.1'].map(bystander));
    return () => ({ elsewhere: elsewhere(), neighbour: neighbour() });
  },

  /** It begins at the second line of its input, so that the bystanders feel its first rush. */
  async flood() {
    const flood = JSON.parse((await once(input, 'line'))[0]);
    const answers = {};
    const count = (answer) => (answers[answer] = (answers[answer] ?? 0) + 1);
    const numbers = [...Array(flood.connections).keys()];
    const steps = await Promise.all(numbers.map((number) => flooder(flood, number, count)));
    input.once('line', () =>
      steps.forEach(async (step) => {
        for (;;) await step();
      }),
    );
    return () => answers;
  },
};

const report = await ROLES[role]();
console.log('under way');
await once(input, 'close');
console.log(JSON.stringify(report()));
