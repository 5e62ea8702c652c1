// A player's connection to a hall, with the tables that it follows.

import { locate } from './address.js';
import { Connection } from './connection.js';
import { findMatch } from './queue.js';
import { Refusal } from './refusal.js';
import { memoryStorage } from './storage.js';
import { Table } from './table.js';

/** @import { Credentials } from './greeting.js' */
/** @import { Storage } from './storage.js' */
/** @import { Message } from './view.js' */
/** @import * as Wire from './wire.js' */

/**
 * @typedef {object} Settings
 * @property {Storage} [storage] Without it, all is forgotten at the end, and a name is a new player.
 * @property {AbortSignal} [signal] Closes the connection.
 * @property {number} [quietMs] How long a silence lasts before a ping, and how long that may take.
 */

/** @typedef {Credentials & Settings} Options */

/**
 * The fields of `create`, for any game.
 * @typedef {Omit<Wire.PigCreateRequest, 'type' | 'id' | 'game' | 'options'> & {game: string, options?: object}} NewTable
 */

/** A table's id, as the server writes it. @param {string} typed */
const asWritten = (typed) =>
  String(typed)
    .toUpperCase()
    .replace(/[\s-]/g, '')
    .replaceAll('O', '0')
    .replace(/[IL]/g, '1')
    .replace(/^.{4}/, '$&-');

/**
 * A `Hall`, once it is online. Unlike `new Hall`, this does not wait for a server that is down.
 * @param {string | URL} address Of the hall's page, or of its WebSocket.
 * @param {Options} options
 */
export async function connect(address, options) {
  const hall = new Hall(address, options);
  while (!hall.end && !hall.isOnline && hall.link !== 'offline') await hall.next('link', 'closed');
  const hint = globalThis.location ? `, or it lacks --allow-origin ${location.origin}` : '';
  const message = `no Dicehall server answers at ${hall.url}${hint}`;
  if (!hall.isOnline) hall.close(new Refusal({ code: 'offline', message }));
  if (hall.end) throw hall.end;
  return hall;
}

export class Hall extends Connection {
  #storage;
  /** @type {Map<string, Table>} */
  #tables = new Map();
  /** While it is queued: the tables that the player has come to otherwise. @type {Set<string> | undefined} */
  #noMatches;

  /**
   * A guest's token is kept in `storage` under the address and the name, and is never replaced.
   * @param {string | URL} address
   * @param {Options} options
   */
  constructor(address, { storage = memoryStorage(), signal, quietMs, ...credentials } = {}) {
    const { name = '', token, code, jwt } = credentials;
    const key = `dicehall.token.${locate(address).url} ${name}`;
    const kept = token || jwt ? undefined : storage.getItem(key)?.trim();
    if (!(name || token || code || jwt) && kept === undefined)
      throw new TypeError('give a name, a token, a code or a jwt');
    if (code && kept !== undefined)
      throw new TypeError(
        'storage has a player under that name already; give the code another name',
      );
    const keepToken = (/** @type {string} */ given) => jwt || storage.setItem(key, given);
    super(address, { ...credentials, token: token || kept }, { signal, quietMs, keepToken });
    this.#storage = storage;
  }

  /** Opens a table, and only one, even if the request has to be repeated. @param {NewTable} fields */
  async create(fields) {
    return this.#follow(await this.insist({ ...fields, type: 'create' }));
  }

  /** Takes a seat, or returns to the player's own. @param {string} id */
  async join(id) {
    const known = this.#tables.get(asWritten(id));
    if (known && known.view.seat !== null) return known;
    return this.#follow(await this.insist({ type: 'join', table: id, recent: 0 }));
  }

  /** Follows a table without a seat. @param {string} id */
  async watch(id) {
    const known = this.#tables.get(asWritten(id));
    return known ?? this.#follow(await this.insist({ type: 'watch', table: id, recent: 0 }));
  }

  /**
   * Waits for a rated game, or for the house if `fields` name it. One wait at a time.
   * @param {Omit<Wire.QueueRequest, 'type' | 'id'>} fields
   * @param {AbortSignal} [signal] Leaves the queue.
   */
  async queue(fields, signal) {
    const others = (this.#noMatches = new Set((await this.insist({ type: 'mine' })).tables));
    const isKnown = (/** @type {string} */ id) => others.has(id);
    const match = await findMatch(this, { ...fields, type: 'queue' }, { isKnown, signal }).finally(
      () => (this.#noMatches = undefined),
    );
    return match.type ? this.#follow(match) : this.join(match.table);
  }

  /**
   * Opens or joins the sequel to a finished table.
   * @param {string} id
   * @param {Omit<Wire.RematchRequest, 'type' | 'id' | 'table'>} fields
   */
  async rematch(id, fields = {}) {
    const request = { ...fields, type: 'rematch', table: id };
    // A second pick would call the first off.
    return this.#follow(await (fields.game ? this.ask(request) : this.insist(request)));
  }

  /**
   * Fetches a route as the player, since a private server answers nobody else.
   * @param {string} path Under `/v1/`, such as `leaderboard?game=pig`.
   */
  async fetch(path) {
    const headers = { Authorization: `Bearer ${this.welcome?.token}` };
    const response = await fetch(`${this.url}/v1/${path}`, { headers });
    if (response.ok) return response;
    const isRefusal = response.headers.get('Content-Type') === 'application/json';
    throw isRefusal
      ? new Refusal(await response.json())
      : new Error(`${path}: HTTP ${response.status}`);
  }

  /** @param {Message} joined */
  #follow(joined) {
    const known = this.#tables.get(joined.table);
    this.#noMatches?.add(joined.table);
    if (known?.view.seat === null && joined.seat !== null)
      known.sitDown(/** @type {any} */ (joined));
    if (known) return known;
    // As the server does, so that a bot can play for ever.
    for (const table of this.#tables.values()) if (table.view.status === 'over') table.close();
    const role = joined.seat === null ? 'watch' : 'join';
    const table = new Table(this, /** @type {any} */ (joined), role, { storage: this.#storage });
    this.#tables.set(table.id, table);
    table.on('closed', () => this.#tables.delete(table.id));
    return table;
  }
}
