// A WebSocket that says hello, pairs answers with requests, and comes back when it is cut.

import { openSocket } from '#socket';

import { locate } from './address.js';
import { Emitter } from './emitter.js';
import { greet } from './greeting.js';
import { closed, offline, Refusal } from './refusal.js';

/** @import { Credentials } from './greeting.js' */
/** @import { Message } from './view.js' */
/** @import * as Wire from './wire.js' */

/** @typedef {'online' | 'slow' | 'offline'} Link */

/**
 * @typedef {object} Settings
 * @property {AbortSignal} [signal] Closes the connection.
 * @property {number} [quietMs] How long a silence lasts before a ping, and how long that may take.
 * @property {(token: string) => void} [keepToken] What it throws closes the connection.
 */

/**
 * @typedef {object} Events
 * @property {Wire.Welcome} online At first, and after each reconnection.
 * @property {Link} link When it changes.
 * @property {Message} message Each but the answers to `ask` and `insist`.
 * @property {Error} closed For good: by `close`, or because the server will not have the player.
 */

const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 5000;
const QUIET_MS = 10_000;
/** How long a request may meet silence before a ping follows it, and the ping before a probe. */
const ANSWER_MS = 1500;

/** Scripts cannot send pings. The lobby's page after the last possible table is as cheap. */
const PING = { type: 'list', after: 'ZZZZ-ZZZZ' };

/** @param {WebSocket} socket */
function hangUp(socket) {
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
}

/** 128 random bits, as text that serves for a request's key. */
export function randomText() {
  const words = crypto.getRandomValues(new Uint32Array(4));
  return Array.from(words, (word) => word.toString(16).padStart(8, '0')).join('');
}

/** @extends {Emitter<Events>} */
export class Connection extends Emitter {
  /** The latest. @type {Wire.Welcome | undefined} */
  welcome;
  /** @type {Link | undefined} */
  link;
  /** Why it has closed, once it has. @type {Error | undefined} */
  end;
  #socketUrl;
  #credentials;
  #settings;
  #lasting = new AbortController();
  /** @type {WebSocket | null} */
  #socket = null;
  /** A second socket, which tells a dead first one from a slow line. @type {WebSocket | null} */
  #probe = null;
  #online = false;
  /** Whether something was sent, and nothing has been heard since. */
  #expecting = false;
  /** How much longer an overtaken socket is given. It grows, in case it is the server that is slow. */
  #graceMs = 0;
  /** @type {Map<number, {resolve: (answer: Message) => void, reject: (why: Error) => void}>} */
  #asked = new Map();
  /** Starts anywhere, so that two tabs in one seat can tell their actions apart. */
  #lastId = Math.floor(Math.random() * 2 ** 30);
  #retryMs = FIRST_RETRY_MS;
  /**
   * Whichever comes next: a ping, a probe, giving up on a silent socket, or a new attempt.
   * @type {ReturnType<typeof setTimeout> | undefined}
   */
  #timer;

  /**
   * @param {string | URL} address Of the hall's page, or of its WebSocket.
   * @param {Credentials} credentials
   * @param {Settings} settings
   */
  constructor(address, credentials, settings = {}) {
    super();
    const { url, socketUrl } = locate(address);
    /** The hall's, with no slash at its end. */
    this.url = url;
    this.#socketUrl = socketUrl;
    this.#credentials = credentials;
    this.#settings = { ...settings, quietMs: settings.quietMs ?? QUIET_MS };
    const { signal } = this.#lasting;
    settings.signal?.addEventListener('abort', () => this.close(), { signal });
    globalThis.addEventListener?.('offline', () => this.#reconnect(), { signal });
    // A phone that was locked may have lost the line without knowing.
    const feel = () => document.hidden || this.ask(PING).catch(() => {});
    globalThis.document?.addEventListener('visibilitychange', feel, { signal });
    if (settings.signal?.aborted) this.close();
    else this.#open();
  }

  get isOnline() {
    return this.#online;
  }

  newId() {
    return ++this.#lastId;
  }

  /**
   * Sends a request whose answer comes as a `message`. While offline it is dropped.
   * @param {Message} request
   */
  send(request) {
    if (this.#online) this.#transmit(request);
  }

  /**
   * Asks once.
   * @param {Message} request
   * @returns {Promise<Message>} Rejected with a `Refusal`.
   */
  ask(request) {
    return this.#online ? this.#exchange(request) : Promise.reject(this.end ?? offline());
  }

  /**
   * Asks until there is a lasting answer, for a request that is safe to repeat. One that opens a
   * table is made so by a `key`.
   * @param {Message} request
   * @returns {Promise<Message>}
   */
  async insist(request) {
    if (request.type.startsWith('create'))
      request = { ...request, key: request.key ?? randomText() };
    for (;;) {
      while (!this.#online && !this.end) await this.next('online', 'closed');
      try {
        return await this.ask(request);
      } catch (refusal) {
        if (this.end || !(refusal instanceof Refusal && refusal.passing)) throw refusal;
        if (this.#online) await new Promise((resolve) => setTimeout(resolve, refusal.retryAfterMs));
      }
    }
  }

  /** Seats are kept. @param {Error} why What is still awaited is rejected with it. */
  close(why = closed()) {
    if (this.end) return;
    this.end = why;
    this.#lasting.abort();
    this.#hangUp();
    this.emit('closed', why);
  }

  /**
   * @param {Message} request
   * @returns {Promise<Message>}
   */
  #exchange(request) {
    const id = this.newId();
    this.#transmit({ ...request, id });
    return new Promise((resolve, reject) => this.#asked.set(id, { resolve, reject }));
  }

  /** @param {Message} request */
  #transmit(request) {
    this.#socket?.send(JSON.stringify(request));
    if (!this.#expecting) this.#listen(true);
  }

  /** @param {boolean} expecting Whether the server owes an answer. */
  #listen(expecting) {
    this.#expecting = expecting;
    this.#after(expecting ? ANSWER_MS : this.#settings.quietMs, () => {
      this.ask(PING).catch(() => {});
      this.#after(ANSWER_MS, () => this.#doubt());
    });
  }

  /** A slow line holds up a new socket longer still, so one that gets through shows this one dead. */
  #doubt() {
    this.#after(this.#settings.quietMs, () => this.#reconnect());
    const probe = openSocket(this.#socketUrl);
    probe.onopen = () => probe.send(JSON.stringify(PING));
    probe.onmessage = probe.onclose = () => {
      this.#endProbe();
      this.#after(this.#graceMs, () => this.#reconnect());
      this.#graceMs = Math.min(this.#graceMs + ANSWER_MS, QUIET_MS);
    };
    this.#probe = probe;
    this.#show('slow');
  }

  #endProbe() {
    if (this.#probe) hangUp(this.#probe);
    this.#probe = null;
  }

  #open() {
    const socket = openSocket(this.#socketUrl);
    socket.onopen = () => this.#greet(socket).catch((why) => this.#turnBack(socket, why));
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#reconnect();
    this.#socket = socket;
    this.#after(QUIET_MS, () => this.#reconnect());
  }

  /** @param {WebSocket} socket It may be lost while a login is being fetched. */
  async #greet(socket) {
    const say = (/** @type {object} */ hello) =>
      socket === this.#socket
        ? this.#exchange({ type: 'hello', ...hello })
        : Promise.reject(offline());
    const welcome = await greet(say, this.#credentials, this.welcome);
    if (!this.welcome && !this.#credentials.token) this.#settings.keepToken?.(welcome.token);
    this.welcome = welcome;
    this.#online = true;
    this.#retryMs = FIRST_RETRY_MS;
    this.#show('online');
    this.emit('online', welcome);
  }

  /**
   * A newcomer is told at once. A known player waits for a trouble to pass, even that of their site.
   * @param {WebSocket} socket
   * @param {Error} why
   */
  #turnBack(socket, why) {
    if (socket !== this.#socket) return;
    const isKnown = this.welcome || this.#credentials.token || this.#credentials.jwt;
    if (why instanceof Refusal ? why.passing && isKnown : this.welcome) this.#reconnect();
    else this.close(why);
  }

  /** @param {Message} message */
  #receive(message) {
    const asked = this.#asked.get(message.re);
    this.#asked.delete(message.re);
    this.#endProbe();
    this.#listen(this.#asked.size > 0);
    if (this.#online) this.#show('online');
    if (!asked) this.emit('message', message);
    else if (message.type === 'error') asked.reject(new Refusal(message));
    else asked.resolve(message);
  }

  /** @param {Link} link */
  #show(link) {
    if (link !== this.link) this.emit('link', (this.link = link));
  }

  #reconnect() {
    this.#hangUp();
    // The jitter keeps a restarted server from meeting all its players at once.
    this.#after(this.#retryMs * (0.5 + Math.random() / 2), () => this.#open());
    this.#retryMs = Math.min(2 * this.#retryMs, LAST_RETRY_MS);
    this.#show('offline');
  }

  #hangUp() {
    clearTimeout(this.#timer);
    this.#endProbe();
    if (this.#socket) hangUp(this.#socket);
    this.#socket = null;
    this.#online = this.#expecting = false;
    for (const { reject } of this.#asked.values()) reject(this.end ?? offline());
    this.#asked.clear();
  }

  /**
   * @param {number} ms
   * @param {() => void} then
   */
  #after(ms, then) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(then, ms);
  }
}
