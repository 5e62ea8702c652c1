// Puts events into words: the same as those of common/reports/narration.cpp.

import { drawsSomething, lookOf } from '../appearance.js';

/** @import { Message, Table } from '../types.js' */

/** The first that fits is used. @type {[type: string, pattern: string, fits?: (event: Message) => boolean][]} */
const SENTENCES = [
  ['seated', '{seat} sits down.'],
  ['unseated', '{seat} leaves the table.'],
  ['started', 'The game starts with {seats} seats.'],
  ['closed', 'The operator has closed the table.', ({ reason }) => reason === 'operator'],
  ['closed', 'The table is closed: nobody was playing.', ({ reason }) => reason === 'abandoned'],
  [
    'closed',
    "The table is closed: it reached the server's limit.",
    ({ reason }) => reason === 'too_long',
  ],
  ['closed', 'The game is called off.', ({ reason }) => reason === 'cancelled'],
  ['closed', 'The table is closed.'],
  ['forfeited', '{seat} leaves, and so loses.'],
  ['rekeyed', 'The server was restored from a backup and has committed to new dice.'],
  ['won', '{seat} wins!'],
  ['rolled', 'The dice fall: {dice}.', ({ seat }) => seat === undefined],
  ['rolled', '{seat} rolls {dice}.'],

  ['moved', '{seat} moves from {from} to {to}.'],
  ['overshot', '{seat} overshoots 100 and stays.'],
  ['knocked_back', '{by} knocks {seat} back from {from} to {to}.'],
  ['shielded', 'The lowest roll shields {seat} from going down at {at}.'],
  ['traversed', '{seat} goes {direction} the {symbol} from {from} to {to}.'],
  ['toggled', '{seat} reverses the paths: snakes go up, ladders down.', ({ reversed }) => reversed],
  ['toggled', '{seat} turns the paths back: snakes go down, ladders up.'],
  ['kept', '{seat} keeps the paths as they are.'],
  ['drawn', 'The game has run for {turns} turns and ends with no winner.'],

  ['bet_placed', '{seat} bets on {bet}.'],
  ['bet_cancelled', '{seat} takes back the bet on {bet}.'],
  ['bets_cleared', '{seat} takes back all bets.'],
  ['ready', '{seat} is ready.'],
  ['sat_out', '{seat} sits out until they act again.'],
  ['credits_added', '{seat} adds {amount} credits.'],
  ['reset', '{seat} starts afresh.'],
  ['settled', '{seat} won: staked {staked}, paid {paid}.', ({ result }) => result === 'won'],
  ['settled', '{seat} lost: staked {staked}, paid {paid}.', ({ result }) => result === 'lost'],
  ['settled', '{seat} had no bets.'],
];

/**
 * Adds the seat's number to a name that could be taken for another's.
 * @param {Table['seats']} seats
 * @param {number} seat
 */
export function nameOf(seats, seat) {
  const plain = (/** @type {number} */ index) => {
    const name = seats[index]?.name ?? '';
    return drawsSomething(name) ? name : `Player ${index + 1}`;
  };
  const numbered = (/** @type {number} */ index) => `${plain(index)} #${index + 1}`;
  if (!seats[seat]) return plain(seat);
  const look = lookOf(plain(seat));
  const mistakable = seats.some(
    (occupant, other) =>
      occupant && other !== seat && [plain(other), numbered(other)].map(lookOf).includes(look),
  );
  return mistakable ? numbered(seat) : plain(seat);
}

/**
 * @param {Message} event
 * @param {Table['seats']} seats
 * @returns {string} Empty for an event that this client does not know.
 */
export function tell(event, seats) {
  const [, pattern = ''] =
    SENTENCES.find(([type, , fits]) => type === event.type && (fits?.(event) ?? true)) ?? [];
  return pattern.replace(/{(\w+)}/g, (_, key) => {
    if (key === 'seat' || key === 'by') return nameOf(seats, event[key]);
    return typeof event[key] === 'string' ? event[key] : JSON.stringify(event[key]);
  });
}
