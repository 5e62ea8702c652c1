// Waits in the queue for a game, however often the connection is cut.

import { closed, Refusal } from './refusal.js';

/** @import { Connection } from './connection.js' */
/** @import { Message } from './view.js' */

const REPLACED = 'you are now looking in another tab or on another device, so this one has stopped';

/**
 * @param {Connection} connection
 * @param {Message} wish The `queue` request.
 * @param {object} settings
 * @param {(queued: Message) => void} [settings.queued]
 * @param {(table: string) => boolean} [settings.isKnown] Whether the player came to it otherwise.
 * @param {AbortSignal} [settings.signal] Leaves the queue.
 * @returns {Promise<Message | {type?: undefined, table: string}>} `joined`, unless that was lost.
 */
export function findMatch(connection, wish, { queued, isKnown, signal } = {}) {
  /** @type {(() => void)[]} */
  const removers = [];
  let isSettled = false;
  /** @type {string[] | undefined} */
  let tablesBefore;
  const match = new Promise((resolve, reject) => {
    function ask() {
      if (isSettled) return;
      connection.ask(wish).then(queued, (refusal) => {
        const { welcome } = connection;
        const again = () => connection.welcome === welcome && ask();
        if (!refusal.passing) reject(refusal);
        else if (refusal.code !== 'offline') setTimeout(again, refusal.retryAfterMs);
      });
    }

    /** A lost connection leaves the queue, unless it was matched just before. */
    function online() {
      const { tables = [] } = connection.welcome ?? {};
      const table = tables.find((id) => tablesBefore?.includes(id) === false && !isKnown?.(id));
      tablesBefore = tables;
      if (table) resolve({ table });
      else ask();
    }

    /** A match that comes before the answer stands, since leaving it would be a loss. */
    function leave() {
      isSettled = true;
      const left = () => reject(closed());
      connection.ask({ type: 'unqueue' }).then(left, left);
    }

    if (connection.end || signal?.aborted) return reject(connection.end ?? closed());
    signal?.addEventListener('abort', leave);
    removers.push(
      () => signal?.removeEventListener('abort', leave),
      connection.on('online', online),
      connection.on('closed', reject),
      connection.on('message', (message) => {
        if (message.type === 'joined') resolve(message);
        if (message.reason === 'replaced')
          reject(new Refusal({ code: 'closed', message: REPLACED }));
      }),
    );
    if (connection.welcome) online();
  });
  return match.finally(() => {
    isSettled = true;
    for (const remove of removers) remove();
  });
}
