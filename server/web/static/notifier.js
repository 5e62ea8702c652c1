// The service worker, through which phones show notifications. It does not listen for `fetch`, so
// it can never serve a stale page.

/** The type checker knows only a page's globals. @type {any} */
const worker = self;

/** @param {string} hash */
async function show(hash) {
  const { scope } = worker.registration;
  /** @type {{url: string, focus: () => Promise<unknown>, postMessage: (hash: string) => void}[]} */
  const open = await worker.clients.matchAll({ type: 'window', includeUncontrolled: true });
  const tab =
    open.find(({ url }) => url === scope + hash) ?? open.find(({ url }) => url.startsWith(scope));
  tab?.postMessage(hash);
  await (tab ? tab.focus() : worker.clients.openWindow(scope + hash));
}

worker.addEventListener('notificationclick', (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(show(event.notification.tag));
});
