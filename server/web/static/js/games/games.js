// The games that this client can draw, by their names in the protocol.

import { chuck } from './chuck/game.js';
import { slop } from './slop/game.js';

export const GAMES = new Map([
  ['slop', slop],
  ['chuck', chuck],
]);
