// A poor line to the server: a proxy that adds 200 ms to a WebSocket's round trip, and can fail.

import { once } from 'node:events';
import { connect, createServer } from 'node:net';

const ONE_WAY_MS = 100;

export class Line {
  #proxy = createServer((page) => this.#accept(page));
  #sockets = new Set();
  #target;
  #isCut = false;
  /** What waits to be passed on, while the line is silent. */
  #held = null;

  get url() {
    return `http://127.0.0.1:${this.#proxy.address().port}`;
  }

  async open(serverUrl) {
    this.#target = new URL(serverUrl);
    await once(this.#proxy.listen(0, '127.0.0.1'), 'listening');
    return this;
  }

  /** Passes nothing on, though neither end is told. */
  silence() {
    this.#held ??= [];
  }

  /** Drops every connection, and takes no new WebSocket. */
  cut() {
    this.#isCut = true;
    for (const socket of this.#sockets) socket.destroy();
  }

  mend() {
    const held = this.#held ?? [];
    this.#isCut = false;
    this.#held = null;
    for (const pass of held) pass();
  }

  close() {
    this.cut();
    this.#proxy.close();
  }

  #accept(page) {
    this.#keep(page).once('data', (request) => {
      const isWebSocket = request.includes('GET /v1/ws ');
      if (isWebSocket && this.#isCut) return page.destroy();
      const server = this.#keep(connect(this.#target.port, this.#target.hostname));
      // The page's own files come at once, which saves seconds at every load.
      const carry = isWebSocket ? (pass) => this.#delay(pass) : (pass) => pass();
      server.write(request);
      for (const [from, to] of [
        [page, server],
        [server, page],
      ]) {
        from.on('data', (bytes) => carry(() => to.write(bytes)));
        from.on('close', () => carry(() => to.end()));
      }
    });
  }

  #delay(pass) {
    setTimeout(() => (this.#held ? this.#held.push(pass) : pass()), ONE_WAY_MS);
  }

  #keep(socket) {
    this.#sockets.add(socket);
    socket.on('close', () => this.#sockets.delete(socket));
    return socket.setNoDelay().on('error', () => socket.destroy());
  }
}
