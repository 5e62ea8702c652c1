// Fetches a table's log.

/** Enough for a game that runs to its limit on turns. */
const MOST_LINES = 25_000;

/**
 * The header and then the updates, of which a very long log yields only the first.
 * @param {string} id
 * @param {AbortSignal} signal
 * @returns {Promise<any[]>}
 */
export async function fetchLog(id, signal) {
  const response = await fetch(`v1/tables/${id}/log`, { signal }).catch(() => {
    throw new Error('the server is out of reach');
  });
  if (!response.ok || !response.body)
    throw new Error(`the server did not give the log (HTTP ${response.status})`);

  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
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
