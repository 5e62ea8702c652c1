// Fetches from the hall as the tab's player, since a private server answers nobody else.

import { currentPlayer } from './players.js';

/**
 * @param {string} path Under `v1/`.
 * @param {string} what For the message of a failure, such as "the log".
 * @param {AbortSignal} [signal]
 */
export async function fetchAsPlayer(path, what, signal) {
  const headers = { Authorization: `Bearer ${currentPlayer()?.token}` };
  const response = await fetch(`v1/${path}`, { headers, signal }).catch(() => {
    throw new Error('the server is out of reach');
  });
  if (response.status === 404) throw new Error(`${what} has expired`);
  if (!response.ok) throw new Error(`the server did not give ${what} (HTTP ${response.status})`);
  return response;
}
