// Two-seat SLOP with one die on the default board. The state is changed in place, so that the same
// rules serve a plain object, a Colyseus schema and a boardgame.io draft.

const snakes = [[16, 8], [98, 79], [95, 75], [93, 73], [62, 19], [64, 41], [54, 34]];
const ladders = [[4, 14], [80, 100], [71, 91], [26, 65], [51, 67], [21, 42], [9, 31]];
const goal = 100;

// Paths by the square on which they start.
const forward = new Map();
const backward = new Map();
for (const [start, end] of [...snakes, ...ladders]) {
  const symbol = start > end ? "snake" : "ladder";
  forward.set(start, { symbol, to: end });
  if (end !== goal) backward.set(end, { symbol, to: start });
}

const pathFrom = (state, square) => (state.reversed ? backward : forward).get(square);

function land(state, seat, square, events) {
  for (let path; (path = pathFrom(state, square)); square = path.to) {
    const { symbol, to } = path;
    const direction = to > square ? "up" : "down";
    events.push({ type: "traversed", seat, symbol, from: square, to, direction });
  }
  state.positions[seat] = square;
  if (square === goal) {
    state.phase = "over";
    state.winner = seat;
    events.push({ type: "won", seat });
  }
}

export function newGame() {
  return { phase: "roll", turn: 0, positions: [0, 0], reversed: false, winner: null };
}

/** What the seat whose turn it is may do, by phase. */
export const legalActions = { roll: ["roll"], decide: ["toggle", "keep"], over: [] };

export function isLegal(state, seat, action) {
  return seat === state.turn && legalActions[state.phase].includes(action);
}

export const rollDie = () => 1 + Math.floor(Math.random() * 6);

/** Plays a roll of `die` and returns the events. */
export function roll(state, die) {
  const seat = state.turn;
  const opponent = 1 - seat;
  const from = state.positions[seat];
  const to = Math.min(from + die, goal);
  const events = [
    { type: "rolled", seat, dice: [die] },
    { type: "moved", seat, from, to },
  ];
  state.positions[seat] = to;
  state.phase = "decide";
  if (state.positions[opponent] === to) {
    events.push({ type: "knocked_back", seat: opponent, by: seat, from: to, to: to - 1 });
    land(state, opponent, to - 1, events);
    if (state.phase === "over") return events;
  }
  if (die === 1 && pathFrom(state, to)?.to < to) events.push({ type: "shielded", seat, at: to });
  else land(state, seat, to, events);
  return events;
}

/** Ends the turn, reversing the paths or not, and returns the events. */
export function decide(state, toggle) {
  const seat = state.turn;
  if (toggle) state.reversed = !state.reversed;
  state.turn = 1 - seat;
  state.phase = "roll";
  return [{ type: toggle ? "toggled" : "kept", seat, reversed: state.reversed }];
}
