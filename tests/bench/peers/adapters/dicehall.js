// Dicehall's protocol. Play follows `waiting` alone, so that a relay of canned updates will do.

import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { WebSocket } from "ws";

import { Inbox } from "./inbox.js";

async function connect(url, inbox) {
  const socket = new WebSocket(url, { perMessageDeflate: false });
  await once(socket, "open");
  socket.on("close", (code) => {
    throw new Error(`the server closed a connection with code ${code}`);
  });
  socket.on("message", (data) => {
    const message = JSON.parse(data.toString());
    const { type, cause } = message;
    if (type === "error") throw new Error(`the server refused a request: ${data}`);
    if (type === "update" ? cause !== null : type === "joined" || type === "welcome") {
      inbox.deliver(message);
    }
  });
  return socket;
}

export async function openTable(url, game) {
  const inbox = new Inbox();
  const seats = [await connect(url, inbox), await connect(url, inbox)];
  let id = 0;
  let table;
  let next;

  function request(seat, message, answers) {
    seats[seat].send(JSON.stringify(message));
    return inbox.expect(answers);
  }

  async function newGame() {
    ({ table } = await request(0, { type: "create", game }, 1));
    [next] = (await request(1, { type: "join", table }, 1)).waiting;
  }

  await request(0, { type: "hello", name: "First" }, 1);
  await request(1, { type: "hello", name: "Second" }, 1);
  await newGame();
  return {
    newGame,
    phase() {
      if (!next) return "over";
      return next.actions.includes("roll") ? "roll" : "decide";
    },
    async act(named) {
      // Where the moves are listed, it rolls while it can, and takes any of them.
      const { action = named, arguments: columns = {} } = next.moves?.[0] ?? {};
      const chosen = Object.entries(columns).map(([name, all]) => [name, all[id % all.length]]);
      const entropy = randomUUID().slice(0, 24);
      const message = { type: "act", id: ++id, table, action, step: next.step, entropy };
      [next] = (await request(next.seat, { ...message, ...Object.fromEntries(chosen) }, 2)).waiting;
    },
  };
}
