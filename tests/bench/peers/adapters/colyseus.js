// Colyseus, through its own client.

import { Client } from "colyseus.js";

import { Inbox } from "./inbox.js";

export async function openTable(url) {
  const client = new Client(url);
  const inbox = new Inbox();

  async function sitDown(joining) {
    const room = await joining;
    room.onStateChange((state) => inbox.deliver(state));
    room.onError((code, message) => {
      throw new Error(`the server refused a request: ${code} ${message}`);
    });
    room.onLeave((code) => {
      throw new Error(`the server closed a connection with code ${code}`);
    });
    await inbox.expect(1);
    return room;
  }

  const first = await sitDown(client.create("slop"));
  const seats = [first, await sitDown(client.joinById(first.roomId))];

  function act(action) {
    seats[first.state.turn].send(action);
    return inbox.expect(2);
  }

  return { act, newGame: () => act("rematch"), phase: () => first.state.phase };
}
