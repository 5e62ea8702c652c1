// boardgame.io's messages over Socket.IO. Its own client would also run every move locally, which
// costs the driver time and makes no difference to the server.

import { randomUUID } from "node:crypto";
import { io } from "socket.io-client";

import { Inbox } from "./inbox.js";

function connect(url, inbox) {
  const socket = io(url, { transports: ["websocket"], forceNew: true, reconnection: false });
  socket.on("sync", (_match, { state }) => inbox.deliver(state));
  socket.on("update", (_match, state) => inbox.deliver(state));
  for (const event of ["connect_error", "disconnect"]) {
    socket.on(event, (cause) => {
      throw new Error(`${event}: ${cause}`);
    });
  }
  return socket;
}

export async function openTable(url) {
  const inbox = new Inbox();
  const seats = [connect(url, inbox), connect(url, inbox)];
  let match;
  let state;

  async function newGame() {
    match = randomUUID().slice(0, 13);
    for (const [seat, socket] of seats.entries()) {
      socket.emit("sync", match, String(seat), undefined, seats.length);
      state = await inbox.expect(1);
    }
  }

  await newGame();
  return {
    newGame,
    phase: () => state.G.phase,
    async act(action) {
      const { _stateID: before, ctx } = state;
      const playerID = ctx.currentPlayer;
      const move = { type: "MAKE_MOVE", payload: { type: action, args: [], playerID } };
      seats[playerID].emit("update", move, before, match, playerID);
      state = await inbox.expect(2);
      if (state._stateID === before) throw new Error(`the server refused ${action}`);
    },
  };
}
