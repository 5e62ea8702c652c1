// Node has no WebSocket of its own before version 22.

import WebSocket from 'ws';

/**
 * As in a browser, each message has a task of its own, so whoever awaits one is ready for the next.
 * @param {string} url
 */
export const openSocket = (url) =>
  new WebSocket(url, { allowSynchronousEvents: false }).on('error', () => {});
