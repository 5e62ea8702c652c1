// The platform's own WebSocket. package.json gives Node `socket-node.js` instead.

/** @param {string} url */
export const openSocket = (url) => new WebSocket(url);
