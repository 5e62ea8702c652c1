// SLOP's simple strategy: toggle unless the next seat has more paths down than up within reach.
import process from 'node:process';
import { createInterface } from 'node:readline';

for await (const line of createInterface({ input: process.stdin })) {
  const { type, options, seat, state } = JSON.parse(line);
  if (type !== 'decide') continue;
  const rival = state.positions[(seat + 1) % state.positions.length];
  const paths = [...options.board.snakes, ...options.board.ladders];
  let lead = 0;
  for (let at = rival + options.dice; at <= Math.min(rival + 6 * options.dice, 99); at++) {
    const path = paths.find((ends) => ends[state.reversed ? 1 : 0] === at);
    if (path) lead += Math.sign(path[state.reversed ? 0 : 1] - at);
  }
  console.log(JSON.stringify({ action: lead >= 0 ? 'toggle' : 'keep' }));
}
