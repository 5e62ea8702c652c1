// A WebSocket that says hello, pairs answers with requests, and comes back when it is cut.

/** @import { Message } from '../types.js' */

/**
 * @typedef {object} Caller
 * @property {{name: string, password?: string} | {token: string}} hello
 * @property {AbortSignal} signal Ends the connection for good.
 * @property {(online: boolean) => void} showLink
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

/** Scripts cannot send pings. The lobby's page after the last possible table is as cheap. */
const PING = { type: 'list', after: 'ZZZZ-ZZZZ' };

export class Refusal extends Error {
  /** @param {Record<string, any>} error The fields of an `error` message. */
  constructor({ code, message, retry_after_ms: retryAfterMs = 1000 }) {
    super(message);
    this.code = String(code);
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
  #online = false;
  /** @type {Map<number, {resolve: (answer: Message) => void, reject: (why: Refusal) => void}>} */
  #asked = new Map();
  /** Starts anywhere, so that two tabs in one seat can tell their actions apart. */
  #lastId = Math.floor(Math.random() * 2 ** 30);
  #retryMs = FIRST_RETRY_MS;
  /** Whichever comes next: a ping, giving up on a silent socket, or a new attempt. */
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
    if (this.#online) this.#socket?.send(JSON.stringify(request));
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
    this.#socket?.send(JSON.stringify({ ...request, id }));
    return new Promise((resolve, reject) => this.#asked.set(id, { resolve, reject }));
  }

  #open() {
    const socket = new WebSocket(`${location.origin.replace(/^http/, 'ws')}/v1/ws`);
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
        this.#caller.showLink(true);
        this.#listener.online?.(welcome);
      },
      (refusal) => {
        if (refusal.code === 'offline') return;
        // A newcomer is told at once; a known player waits for the trouble to pass.
        if (refusal.passing && 'token' in this.#caller.hello) return this.#reconnect();
        this.#close();
        this.#caller.refused(refusal);
      },
    );
  }

  /** @param {Message} message */
  #receive(message) {
    this.#after(QUIET_MS, () => {
      this.send(PING);
      this.#after(QUIET_MS, () => this.#reconnect());
    });
    const asked = this.#asked.get(message.re);
    this.#asked.delete(message.re);
    if (!asked) this.#listener.message?.(message);
    else if (message.type === 'error') asked.reject(new Refusal(message));
    else asked.resolve(message);
  }

  #reconnect() {
    this.#close();
    this.#caller.showLink(false);
    // The jitter keeps a restarted server from meeting all its players at once.
    this.#after(this.#retryMs * (0.5 + Math.random() / 2), () => this.#open());
    this.#retryMs = Math.min(2 * this.#retryMs, LAST_RETRY_MS);
  }

  #close() {
    clearTimeout(this.#timer);
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = null;
    this.#online = false;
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
