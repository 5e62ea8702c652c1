// Keeps the screen from locking.

/** Browsers allow it only over HTTPS, and end it whenever the page is hidden. @param {AbortSignal} signal */
export function keepAwake(signal) {
  async function hold() {
    // It is refused to a hidden page, and on a low battery.
    const lock = await navigator.wakeLock?.request('screen').catch(() => null);
    if (signal.aborted) lock?.release();
    else signal.addEventListener('abort', () => lock?.release());
  }
  document.addEventListener('visibilitychange', hold, { signal });
  hold();
}
