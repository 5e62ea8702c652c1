// SLOP on boardgame.io: moves over `G`, with the framework's turn order, dice and in-memory store.
//
// For speed: production mode skips its serialisability checks and logging; undo is off, so no
// snapshots are kept; deltaState is off, since it diffs the whole state once per recipient to save
// bytes rather than time; `G` holds the last die but no events; WebSocket only, without compression;
// bufferutil unmasks; a match is made by its first `sync`, with no lobby requests or credentials.

import "./production.js";

import process from "node:process";
// The package's short entry points are directories, which ES modules cannot import.
import { INVALID_MOVE } from "boardgame.io/dist/cjs/core.js";
import { Server, SocketIO } from "boardgame.io/dist/cjs/server.js";

import { decide, isLegal, newGame, roll } from "./slop.js";

function move(action) {
  return ({ G, playerID, random }) => {
    if (!isLegal(G, Number(playerID), action)) return INVALID_MOVE;
    if (action === "roll") {
      G.die = random.D6();
      roll(G, G.die);
    } else {
      decide(G, action === "toggle");
    }
  };
}

const slop = {
  name: "slop",
  setup: newGame,
  moves: { roll: move("roll"), toggle: move("toggle"), keep: move("keep") },
  turn: { minMoves: 2, maxMoves: 2 },
  endIf: ({ G }) => (G.phase === "over" ? { winner: String(G.winner) } : undefined),
  disableUndo: true,
  deltaState: false,
};

// Socket.IO cannot do without pings, so they come at Dicehall's interval.
const socketOpts = { transports: ["websocket"], perMessageDeflate: false, pingInterval: 20_000 };
const server = Server({ games: [slop], origins: false, transport: new SocketIO({ socketOpts }) });
// There is no host option, but `port` goes to Node's `listen` as it is.
const { appServer } = await server.run({ port: { host: "127.0.0.1", port: 0 } });
process.stdout.write(`listening on ws://127.0.0.1:${appServer.address().port}/slop\n`);
