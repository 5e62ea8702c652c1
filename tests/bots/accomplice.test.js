// The terminal client against a dishonest server, with an accomplice in the other seat.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { test } from 'node:test';

import WebSocket, { WebSocketServer } from 'ws';

import { CrookedTable } from '../proofs/crooked-table.js';
import { cases } from '../proofs/dealer.js';
import { eventually, Hall } from './programs.js';

test('no roll that a trick could have chosen is marked verified', async (t) => {
  const hall = await Hall.open(t, '--tables-per-player', 0, '--rate-limit', 0);
  const front = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  t.after(() => front.close());
  await once(front, 'listening');
  const { url } = hall;
  hall.url = `ws://127.0.0.1:${front.address().port}/v1/ws`;
  let table;
  front.on('connection', (clientSide) => {
    const serverSide = new WebSocket(url);
    const opened = once(serverSide, 'open');
    const tell = (message) => clientSide.send(JSON.stringify(message));
    clientSide.on('message', (text) => {
      const request = JSON.parse(text);
      if (request.type === 'act') table.hear(request);
      else opened.then(() => serverSide.send(String(text)));
    });
    clientSide.on('close', () => serverSide.close());
    serverSide.on('message', (text) => {
      const message = JSON.parse(text);
      if (message.type === 'joined' && message.seat === 0) table.begin(message, tell);
      else tell(message);
    });
  });

  for (const example of cases.filter(({ trick }) => trick)) {
    table = new CrookedTable(example);
    const ada = hall.terminal('play', 'pig', '--bots', 'hold20');
    await ada.prints(/Your turn/);
    const marks = [];
    await table.play(
      () => ada.child.stdin.write('roll\n'),
      async (pot, mark) => {
        if (pot) await ada.prints(new RegExp(`Pot: ${pot}\\.`));
        if (mark) marks.push(mark);
      },
    );
    const shown = () => ada.out.match(/\((verified|committed)\)|PROOF FAILED at/g) ?? [];
    await eventually(
      () => shown().length >= marks.length,
      () => String(ada),
    );
    assert.deepEqual(
      shown().map((text) => /verified|committed/.exec(text)?.[0] ?? 'failed'),
      marks,
      example.name,
    );
    await ada.kill();
  }
});
