// SLOP for any WebSocket that has `send`, speaking the hello, create, join and act of Dicehall's
// protocol.
//
// For speed: no clocks, proofs or logging; each update is serialised once, as a string; a finished
// table is forgotten.

import { randomUUID } from "node:crypto";

import { decide, isLegal, legalActions, newGame, roll, rollDie } from "./slop.js";

const tables = new Map();

function refuse(socket, request, code) {
  socket.send(JSON.stringify({ type: "error", re: request?.id, code }));
}

function status({ seats, state }) {
  if (seats.length < 2) return "open";
  return state.phase === "over" ? "over" : "playing";
}

function waiting(table) {
  if (status(table) !== "playing") return [];
  const { turn, phase } = table.state;
  return [{ seat: turn, step: table.steps[turn], actions: legalActions[phase] }];
}

function broadcast(table, listeners, cause, events) {
  const text = JSON.stringify({
    type: "update",
    table: table.id,
    seq: ++table.seq,
    cause,
    events,
    status: status(table),
    state: table.state,
    waiting: waiting(table),
  });
  for (const socket of listeners) socket.send(text);
}

function sitDown(socket, request, table) {
  const others = [...table.seats];
  const seat = table.seats.push(socket) - 1;
  if (seat > 0) broadcast(table, others, null, [{ type: "seated", seat }]);
  socket.send(
    JSON.stringify({
      type: "joined",
      re: request.id,
      table: table.id,
      seat,
      seq: table.seq,
      status: status(table),
      state: table.state,
      waiting: waiting(table),
    }),
  );
}

function create(socket, request) {
  const id = randomUUID().slice(0, 13);
  const table = { id, seq: 0, seats: [], steps: [0, 0], state: newGame() };
  tables.set(id, table);
  sitDown(socket, request, table);
}

function join(socket, request) {
  const table = tables.get(request.table);
  if (!table) return refuse(socket, request, "no_such_table");
  if (table.seats.length === 2) return refuse(socket, request, "table_full");
  sitDown(socket, request, table);
}

function act(socket, request) {
  const { id, action, step } = request;
  const table = tables.get(request.table);
  if (!table) return refuse(socket, request, "no_such_table");
  const { seats, steps, state } = table;
  const seat = seats.indexOf(socket);
  if (seats.length < 2 || seat !== state.turn) return refuse(socket, request, "not_your_turn");
  if (!isLegal(state, seat, action)) return refuse(socket, request, "illegal_action");
  if (step !== undefined && step !== steps[seat]) return refuse(socket, request, "stale_step");

  const events = action === "roll" ? roll(state, rollDie()) : decide(state, action === "toggle");
  broadcast(table, seats, { seat, action, step: steps[seat]++, id }, events);
  if (state.phase === "over") tables.delete(table.id);
}

export function answer(socket, data) {
  let request;
  try {
    request = JSON.parse(data.toString());
  } catch {
    return refuse(socket, null, "bad_json");
  }
  switch (request?.type) {
    case "act":
      return act(socket, request);
    case "create":
      return create(socket, request);
    case "join":
      return join(socket, request);
    case "hello":
      return socket.send(JSON.stringify({ type: "welcome", re: request.id, name: request.name }));
    default:
      return refuse(socket, request, "bad_request");
  }
}
