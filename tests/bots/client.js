import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import WebSocket from 'ws';
import { eventually } from './programs.js';

let lastId = 0; // No two requests share an id, so `cause.id` alone tells whose action it was.

/** A connection that remembers all its traffic. */
export class Client {
  sent = [];
  heard = [];
  views = new Map(); // For each table, its `joined` overlaid with the newest `update`.
  #end;

  static async connect(hall, hello) {
    const client = new Client();
    client.socket = new WebSocket(hall.url);
    client.socket.on('message', (text) => client.#hear(JSON.parse(text)));
    client.socket.on('error', () => {}); // Tests kill the server.
    client.socket.on('close', (code, reason) => (client.#end = `close ${code} ${reason}`));
    await once(client.socket, 'open');
    if (hello) client.welcome = await client.do('hello', hello);
    return client;
  }

  #hear(message) {
    this.heard.push(message);
    const view = this.views.get(message.table);
    if (message.type === 'joined' || (message.type === 'update' && message.seq > view?.seq)) {
      this.views.set(message.table, { ...view, ...message });
    }
  }

  until(condition) {
    const last = () => this.#end ?? JSON.stringify(this.heard.at(-1));
    return eventually(condition, () => `${condition} after ${last()}`);
  }

  /** The first message, past or future, that is `wanted`. */
  hears(wanted) {
    return this.until(() => this.heard.find(wanted));
  }

  /** Returns the answer, which may be an error. */
  ask(type, fields) {
    const id = ++lastId;
    this.socket.send(JSON.stringify({ type, id, ...fields }));
    return this.until(() => this.heard.findLast((heard) => (heard.re ?? heard.cause?.id) === id));
  }

  /** Makes a request that must be accepted. Only such requests are kept in `sent`. */
  async do(type, fields) {
    const answer = await this.ask(type, fields);
    assert.notEqual(answer.type, 'error', `${type} was refused: ${answer.message}`);
    this.sent.push({ type, id: answer.re ?? answer.cause.id, ...fields });
    return answer;
  }

  async create(game, fields) {
    return (await this.do('create', { game, ...fields })).table;
  }

  act(table, action, fields) {
    return this.do('act', { table, action, ...fields });
  }

  /** Waits until this seat may act and returns its entry in `waiting`, or null at the end. */
  async turn(table) {
    const mine = () => {
      const { waiting, seat } = this.views.get(table);
      return waiting.find((turn) => turn.seat === seat);
    };
    await this.until(() => mine() || this.views.get(table).status === 'over');
    return mine() ?? null;
  }

  /** Plays SLOP, or watches any game, to the end. */
  async play(table) {
    for (let turn; (turn = await this.turn(table));) {
      const action = turn.actions.at(-1);
      await this.act(table, action, { step: turn.step, entropy: randomUUID() });
    }
    return this.views.get(table);
  }
}
