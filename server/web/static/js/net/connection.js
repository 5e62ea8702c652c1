// The library's connection, to this page's hall and for as long as a screen lasts.

import { Connection as Line } from '../dicehall.js';
import { hallUrl } from './site.js';

/** @import { Credentials, Link, Refusal } from '../dicehall.js' */
/** @import { Message } from '../types.js' */

/**
 * @typedef {object} Caller
 * @property {Credentials} hello
 * @property {AbortSignal} signal Ends the connection for good.
 * @property {(link: Link) => void} showLink
 * @property {(refusal: Refusal) => void} refused The server will not have this `hello`.
 */

/**
 * @typedef {object} Listener
 * @property {(welcome: Message) => void} [online] At first, and after each reconnection.
 * @property {(message: Message) => void} [message] For all but the answers to `ask`.
 */

const NO_HELLO_IN_TIME = 1008;
const RESTART_MS = 1500;

/**
 * Waits, without saying hello, until the server stops or cannot be reached.
 * @param {() => void} then
 * @param {AbortSignal} signal
 */
export function onceServerGoes(then, signal) {
  if (signal.aborted) return;
  const socket = new WebSocket(`${hallUrl().replace(/^http/, 'ws')}/v1/ws`);
  signal.addEventListener('abort', () => socket.close());
  socket.onclose = ({ code }) => {
    if (code === NO_HELLO_IN_TIME) onceServerGoes(then, signal);
    else setTimeout(() => signal.aborted || then(), RESTART_MS);
  };
}

export class Connection extends Line {
  /**
   * @param {Caller} caller
   * @param {Listener} listener
   */
  constructor({ hello, signal, showLink, refused }, { online, message }) {
    super(hallUrl(), hello, { signal });
    this.on('link', showLink);
    if (online) this.on('online', online);
    if (message) this.on('message', message);
    this.on('closed', (why) => {
      if (signal.aborted) return;
      showLink('online');
      refused(/** @type {Refusal} */ (why));
    });
  }

  /**
   * It never settles once the connection has ended, since its screen has gone.
   * @param {Message} request
   * @returns {Promise<Message>}
   */
  insist(request) {
    return super
      .insist(request)
      .catch((why) => (this.end ? new Promise(() => {}) : Promise.reject(why)));
  }
}
