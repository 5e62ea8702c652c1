// The plain hall on Bun's own WebSocket server, without compression or pings.
/* global Bun */

import process from "node:process";

import { answer } from "./plain-hall.js";

const server = Bun.serve({
  hostname: "127.0.0.1",
  port: 0,
  fetch: (request, self) => (self.upgrade(request) ? undefined : new Response(null, { status: 426 })),
  websocket: { message: answer, perMessageDeflate: false, idleTimeout: 0 },
});
process.stdout.write(`listening on ws://127.0.0.1:${server.port}/v1/ws\n`);
