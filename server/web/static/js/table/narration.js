// Names the players, and puts events into the words of the game's description.

import { drawsSomething, lookOf } from '../appearance.js';

/** @import { Message, Speaker, Table, Wording } from '../types.js' */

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
 * @param {Table['seats']} seats
 * @param {number[]} some
 */
export function namesOf(seats, some) {
  return new Intl.ListFormat('en').format(some.map((seat) => nameOf(seats, seat)));
}

/**
 * The seats, with the players of a tournament or an evening in theirs even if they have not come.
 * @param {Pick<Table, 'seats' | 'fixture' | 'reserved' | 'evening'>} table
 * @returns {Table['seats']}
 */
export function billing({ seats, fixture, reserved, evening }) {
  return seats.map((occupant, seat) => {
    const awaited =
      fixture?.players[seat] ?? evening?.scores.find(({ player }) => player === reserved?.[seat]);
    return occupant ?? (awaited ? { ...awaited, bot: false } : null);
  });
}

/**
 * The players of a table, as its chat labels them.
 * @param {Table} table
 * @returns {Speaker[]}
 */
export function membersOf(table) {
  const seats = billing(table);
  return seats.flatMap((occupant, seat) => {
    if (!occupant || occupant.strategy) return [];
    const label = nameOf(seats, seat);
    const name = label.startsWith(occupant.name) ? occupant.name : label;
    const tag = label.slice(name.length);
    return { player: occupant.player, name, tag, seat, role: `seat ${seat + 1}` };
  });
}

/** The names of those who have yet to come, as far as they are known. @param {Table} table */
export function latecomers(table) {
  const billed = billing(table);
  return namesOf(
    billed,
    [...table.seats.keys()].filter((seat) => billed[seat] && !table.seats[seat]),
  );
}

/**
 * The name of the player who had a seat before the house took it over, if any did.
 * @param {Table} table
 * @param {number} seat
 */
export function leaverOf({ seats, leavers = [] }, seat) {
  const leaver = leavers.find((one) => one.seat === seat);
  if (!leaver) return null;
  const then = seats.map((other, index) => (index === seat ? { ...leaver, bot: false } : other));
  return nameOf(then, seat);
}

/**
 * Whose dice are on show.
 * @param {Table} table
 * @param {Message | undefined} roll
 */
export function whoRolled({ seat, seats }, roll) {
  if (!roll) return '';
  if (roll.seat === undefined) return 'Rolled for all';
  if (roll.byClock)
    return roll.seat === seat ? 'Your clock' : `${nameOf(seats, roll.seat)}’s clock`;
  return `${roll.seat === seat ? 'You' : nameOf(seats, roll.seat)} rolled`;
}

const AND = new Intl.ListFormat('en-GB');

/**
 * As one would say it: "a 3", "1, 2 and 5", "Little straight".
 * @param {Wording} game
 * @param {unknown} value
 * @returns {string}
 */
export function spoken(game, value) {
  if (typeof value === 'string')
    return game.view?.rows?.find(({ row }) => row === value)?.title ?? value;
  if (!Array.isArray(value)) return JSON.stringify(value ?? null);
  if (value.length === 1 && typeof value[0] === 'number')
    return `${/^(8|11$|18$)/.test(String(value)) ? 'an' : 'a'} ${value}`;
  return AND.format(value.map((item) => spoken(game, item))) || 'nothing';
}

/** @param {number[]} faces */
export const inOrder = (faces) => [...faces].sort((one, other) => one - other);

/** Such as "Ada [1 3 3], Bob [2 6]". @type {(cups: number[][], seats: Table['seats']) => string} */
const cupsText = (cups, seats) =>
  cups
    .flatMap((cup, seat) =>
      cup.length ? `${nameOf(seats, seat)} [${inOrder(cup).join(' ')}]` : [],
    )
    .join(', ');

/**
 * @param {Wording} game
 * @param {Message} event
 * @param {Table['seats']} seats
 * @returns {Wire.Sentence} The one that fits, with its blanks filled. It may be empty.
 */
export function sentenceOf(game, event, seats) {
  /** @param {[string, unknown]} condition */
  const holds = ([key, value]) => JSON.stringify(event[key] ?? null) === JSON.stringify(value);
  const sentence = game.events
    ?.find(({ type }) => type === event.type)
    ?.sentences.find(({ when = {} }) => Object.entries(when).every(holds));
  const filled = (pattern = '') =>
    pattern.replace(/{(\w+)(:seat)?}/g, (_, key, isSeat) => {
      if (isSeat || key === 'seat') return nameOf(seats, event[key]);
      if (event.type === 'lifted') return cupsText(event[key], seats);
      if (event.seat !== undefined && key !== 'name') return spoken(game, event[key]);
      return typeof event[key] === 'string' ? event[key] : JSON.stringify(event[key] ?? null);
    });
  return { ...sentence, text: filled(sentence?.text), banner: filled(sentence?.banner) };
}

/** @type {(game: Wording, event: Message, seats: Table['seats']) => string} */
export const tell = (game, event, seats) => sentenceOf(game, event, seats).text;
