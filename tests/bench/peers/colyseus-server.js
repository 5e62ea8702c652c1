// SLOP on Colyseus: a room per table, whose schema state is synchronised by binary patches.
// 0.16 is the last series that supports Node 20.
//
// For speed: the 50 ms patch timer is off, and each action sends its own patch at once; patches
// carry the state and the last die but no events; no compression, pings or logging; bufferutil
// unmasks; a rematch reuses the room, which saves matchmaking and two new connections.

import "./production.js";

import process from "node:process";
import { Room, Server } from "@colyseus/core";
import { schema } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";

import { decide, isLegal, newGame, roll, rollDie } from "./slop.js";

const SlopState = schema({
  phase: "string",
  turn: "uint8",
  positions: ["uint8"],
  reversed: "boolean",
  winner: "uint8",
  die: "uint8",
});

class SlopRoom extends Room {
  maxClients = 2;
  patchRate = null;
  state = new SlopState().assign(newGame());
  seats = [];

  onCreate() {
    for (const action of ["roll", "toggle", "keep"]) {
      this.onMessage(action, (client) => this.act(client, action));
    }
    this.onMessage("rematch", (client) => this.rematch(client));
    // Or the first patch would repeat the initial state, and add to the clients' `positions`.
    this.broadcastPatch();
  }

  onJoin(client) {
    this.seats.push(client.sessionId);
  }

  act(client, action) {
    const { state, seats } = this;
    if (seats.length < 2 || !isLegal(state, seats.indexOf(client.sessionId), action)) {
      return client.error(400, `${action} is not allowed now`);
    }
    if (action === "roll") {
      state.die = rollDie();
      roll(state, state.die);
    } else {
      decide(state, action === "toggle");
    }
    this.broadcastPatch();
  }

  rematch(client) {
    if (this.state.phase !== "over") return client.error(400, "the game is not over");
    this.state.assign(newGame());
    this.broadcastPatch();
  }
}

const transport = new WebSocketTransport({ perMessageDeflate: false, pingInterval: 0 });
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define("slop", SlopRoom);
await server.listen(0, "127.0.0.1");
process.stdout.write(`listening on ws://127.0.0.1:${transport.server.address().port}/\n`);
