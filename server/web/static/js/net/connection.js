// A WebSocket that says hello, pairs answers with requests, and comes back when it is cut.

import { sanctionText } from './sanctions.js';
import { hallUrl } from './site.js';

/** @import { Message } from '../types.js' */

/** @typedef {'online' | 'slow' | 'offline'} Link */

/**
 * @typedef {object} Caller
 * @property {{name: string, password?: string} | {token: string} | {code: string}} hello
 * @property {AbortSignal} signal Ends the connection for good.
 * @property {(link: Link) => void} showLink
 * @property {(refusal: Refusal) => void} refused The server will not have this `hello`.
 */

/**
 * @typedef {object} Listener
 * @property {(welcome: Message) => void} [online] At first, and after each reconnection.
 * @property {(message: Message) => void} [message] For all but the answers to `ask`.
 */

const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 5000;
const QUIET_MS = 10_000;
const NO_HELLO_IN_TIME = 1008;
/** How long a request may meet silence before a ping follows it, and the ping before a probe. */
const ANSWER_MS = 1500;

/** Scripts cannot send pings. The lobby's page after the last possible table is as cheap. */
const PING = { type: 'list', after: 'ZZZZ-ZZZZ' };

const newSocket = () => new WebSocket(`${hallUrl().replace(/^http/, 'ws')}/v1/ws`);

/** @param {WebSocket} socket */
function hangUp(socket) {
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
}

/**
 * Waits, without saying hello, until the server stops or cannot be reached.
 * @param {() => void} then
 * @param {AbortSignal} signal
 */
export function onceServerGoes(then, signal) {
  let socket = listen();
  signal.addEventListener('abort', () => hangUp(socket));

  function listen() {
    const opened = newSocket();
    opened.onclose = ({ code }) => {
      if (code === NO_HELLO_IN_TIME) socket = listen();
      else setTimeout(() => signal.aborted || then(), ANSWER_MS);
    };
    return opened;
  }
}

export class Refusal extends Error {
  /** @param {Record<string, any>} error The fields of an `error` message. */
  constructor(error) {
    const { code, message, field, problem, retry_after_ms: retryAfterMs = 1000 } = error;
    super(sanctionText(error) ?? message);
    this.code = String(code);
    /** The one at fault, if any, such as `options.dice`. @type {string | undefined} */
    this.field = field;
    /** What follows that field's name in the message. */
    this.problem = String(problem ?? message);
    /** The operator's, for a ban or the like. @type {string | undefined} */
    this.reason = error.reason;
    /** When that ends, in Unix milliseconds. @type {number | undefined} */
    this.until = error.until;
    this.retryAfterMs = Number(retryAfterMs);
    /** Whether the same request may succeed later. */
    this.passing = ['offline', 'unavailable', 'rate_limited'].includes(code);
  }
}

const offline = () => new Refusal({ code: 'offline', message: 'the server is out of reach' });

/** 128 random bits, as text that serves for a roll's entropy or a request's key. */
export function randomText() {
  const words = crypto.getRandomValues(new Uint32Array(4));
  return Array.from(words, (word) => word.toString(16).padStart(8, '0')).join('');
}

export class Connection {
  #caller;
  #listener;
  /** @type {WebSocket | null} */
  #socket = null;
  /** A second socket, which tells a dead first one from a slow line. @type {WebSocket | null} */
  #probe = null;
  #online = false;
  /** Whether something was sent, and nothing has been heard since. */
  #expecting = false;
  /** How much longer an overtaken socket is given. It grows, in case it is the server that is slow. */
  #graceMs = 0;
  /** @type {Map<number, {resolve: (answer: Message) => void, reject: (why: Refusal) => void}>} */
  #asked = new Map();
  /** Starts anywhere, so that two tabs in one seat can tell their actions apart. */
  #lastId = Math.floor(Math.random() * 2 ** 30);
  #retryMs = FIRST_RETRY_MS;
  /** Whichever comes next: a ping, a probe, giving up on a silent socket, or a new attempt. */
  #timer = 0;

  /**
   * @param {Caller} caller
   * @param {Listener} listener
   */
  constructor(caller, listener) {
    this.#caller = caller;
    this.#listener = listener;
    caller.signal.addEventListener('abort', () => this.#close());
    addEventListener('offline', () => this.#reconnect(), { signal: caller.signal });
    // A phone that was locked may have lost the line without knowing.
    const feel = () => document.hidden || this.ask(PING).catch(() => {});
    document.addEventListener('visibilitychange', feel, { signal: caller.signal });
    this.#open();
  }

  newId() {
    return ++this.#lastId;
  }

  /**
   * Sends a request whose answer goes to the listener. While offline it is dropped.
   * @param {Message} request
   */
  send(request) {
    if (this.#online) this.#transmit(request);
  }

  /**
   * @param {Message} request
   * @returns {Promise<Message>} Rejected with a `Refusal`.
   */
  ask(request) {
    return this.#online ? this.#exchange(request) : Promise.reject(offline());
  }

  /**
   * Asks until there is a lasting answer, for a request that is safe to repeat. It never settles
   * once the caller has gone.
   * @param {Message} request
   * @returns {Promise<Message>}
   */
  insist(request) {
    return new Promise((resolve, reject) => {
      const attempt = () => {
        if (this.#caller.signal.aborted) return;
        this.ask(request).then(resolve, (refusal) => {
          if (!refusal.passing) reject(refusal);
          else setTimeout(attempt, refusal.code === 'offline' ? 100 : refusal.retryAfterMs);
        });
      };
      attempt();
    });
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
    this.#after(expecting ? ANSWER_MS : QUIET_MS, () => {
      this.ask(PING).catch(() => {});
      this.#after(ANSWER_MS, () => this.#doubt());
    });
  }

  /** A slow line holds up a new socket longer still, so one that gets through shows this one dead. */
  #doubt() {
    this.#caller.showLink('slow');
    this.#after(QUIET_MS, () => this.#reconnect());
    const probe = newSocket();
    probe.onopen = () => probe.send(JSON.stringify(PING));
    probe.onmessage = probe.onclose = () => {
      this.#endProbe();
      this.#after(this.#graceMs, () => this.#reconnect());
      this.#graceMs = Math.min(this.#graceMs + ANSWER_MS, QUIET_MS);
    };
    this.#probe = probe;
  }

  #endProbe() {
    if (this.#probe) hangUp(this.#probe);
    this.#probe = null;
  }

  #open() {
    const socket = newSocket();
    socket.onopen = () => this.#greet();
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#reconnect();
    this.#socket = socket;
    this.#after(QUIET_MS, () => this.#reconnect());
  }

  #greet() {
    this.#exchange({ type: 'hello', ...this.#caller.hello }).then(
      (welcome) => {
        this.#online = true;
        this.#retryMs = FIRST_RETRY_MS;
        this.#caller.showLink('online');
        this.#listener.online?.(welcome);
      },
      (refusal) => {
        if (refusal.code === 'offline') return;
        // A newcomer is told at once; a known player waits for the trouble to pass.
        if (refusal.passing && 'token' in this.#caller.hello) return this.#reconnect();
        this.#close();
        this.#caller.showLink('online');
        this.#caller.refused(refusal);
      },
    );
  }

  /** @param {Message} message */
  #receive(message) {
    const asked = this.#asked.get(message.re);
    this.#asked.delete(message.re);
    this.#endProbe();
    this.#listen(this.#asked.size > 0);
    if (this.#online) this.#caller.showLink('online');
    if (!asked) this.#listener.message?.(message);
    else if (message.type === 'error') asked.reject(new Refusal(message));
    else asked.resolve(message);
  }

  #reconnect() {
    this.#close();
    this.#caller.showLink('offline');
    // The jitter keeps a restarted server from meeting all its players at once.
    this.#after(this.#retryMs * (0.5 + Math.random() / 2), () => this.#open());
    this.#retryMs = Math.min(2 * this.#retryMs, LAST_RETRY_MS);
  }

  #close() {
    clearTimeout(this.#timer);
    this.#endProbe();
    if (this.#socket) hangUp(this.#socket);
    this.#socket = null;
    this.#online = this.#expecting = false;
    for (const { reject } of this.#asked.values()) reject(offline());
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
