// Fetches a table's log.

import { fetchAsPlayer } from './http.js';

/** Enough for a game that runs to its limit on turns. */
const MOST_LINES = 25_000;

/**
 * The header and then the updates, of which a very long log yields only the first.
 * @param {string} id
 * @param {AbortSignal} signal
 * @returns {Promise<any[]>}
 */
export async function fetchLog(id, signal) {
  const { body } = await fetchAsPlayer(`tables/${id}/log`, 'the log', signal);
  if (!body) return [];
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  const entries = [];
  let unfinished = '';
  while (entries.length < MOST_LINES) {
    const { done, value } = await reader.read();
    if (done) return entries;
    const lines = (unfinished + value).split('\n');
    unfinished = lines.pop() ?? '';
    for (const line of lines) entries.push(JSON.parse(line));
  }
  await reader.cancel();
  return entries;
}
