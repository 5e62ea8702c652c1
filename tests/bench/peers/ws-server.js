// The plain hall on `ws`, without compression or pings. bufferutil unmasks.

import "./production.js";

import process from "node:process";
import { WebSocketServer } from "ws";

import { answer } from "./plain-hall.js";

const server = new WebSocketServer({ host: "127.0.0.1", port: 0, perMessageDeflate: false });
server.on("connection", (socket) => {
  socket.on("message", (data) => answer(socket, data));
  socket.on("error", () => socket.terminate());
});
server.on("listening", () => {
  process.stdout.write(`listening on ws://127.0.0.1:${server.address().port}/v1/ws\n`);
});
