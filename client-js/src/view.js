// A table at one moment, and what an update makes of it.

/** @import * as Wire from './wire.js' */

/**
 * Any message, request or event. Its other fields depend on `type`.
 * @typedef {{type: string, [field: string]: any}} Message
 */

/**
 * A move and its arguments. With a `step`, it is made only in that position.
 * @typedef {{action: string, step?: number, [argument: string]: any}} Action
 */

/** @typedef {Omit<Wire.Joined, 'game' | 'options' | 'state'> & {game: string, options: any, state: any}} Joined */

/**
 * @typedef {object} Local
 * @property {string} [viewer] The id of the client's player, seated or not.
 * @property {Action[]} [unanswered] The viewer's actions that are on their way.
 * @property {number} [epoch] The server's time when `performance.now()` was 0, for deadlines.
 * @property {number[][]} [lifted] What was under the cups, until they are shaken again.
 */

/** The fields of `joined`, kept up by all that follows it. @typedef {Joined & Local} View */

/**
 * That of the client's player, even if they only look on.
 * @param {Pick<View, 'seats' | 'viewer'>} view
 */
export function ownSeat({ seats, viewer }) {
  const seat = seats.findIndex((occupant) => occupant !== null && occupant.player === viewer);
  return seat < 0 ? undefined : seat;
}

/**
 * What the viewer may do, if anything.
 * @param {View} view
 */
export const ownTurn = ({ waiting, seat }) => waiting.find((turn) => turn.seat === seat);

/**
 * When a table closes, if it stands still after this update.
 * @param {Record<string, any>} table
 * @param {Record<string, any>} update
 * @returns {number | undefined}
 */
export const closesAfter = ({ closes_after_ms: ms }, { at }) => ms && at && at + ms;

/**
 * What the events change of the cups. The viewer's own comes in a message of its own.
 * @param {Message[]} events
 * @returns {Partial<View>}
 */
function cupsAfter(events) {
  const last = events.filter(({ type }) => type === 'shaken' || type === 'lifted').at(-1);
  if (!last) return {};
  return { shaken: last.counts && { counts: last.counts }, cup: undefined, lifted: last.dice };
}

/**
 * A copy of the list, with any new name that the operator gives in `events`.
 * @template {{player?: string} | null} Someone
 * @param {Someone[]} people
 * @param {Message[]} events
 */
function renamed(people, events) {
  return people.map((one) => {
    const event = events.find(({ type, player }) => type === 'renamed' && player === one?.player);
    return event ? { ...one, name: event.name } : one;
  });
}

/**
 * @param {View['seats']} before
 * @param {Message} event
 */
export function seatsAfter(before, event) {
  const seats = renamed(before, [event]);
  const { type, seat, player, name, bot, strategy } = event;
  if (type === 'seated') seats[seat] = { player, name, bot, strategy };
  if (type === 'unseated') seats[seat] = null;
  return seats;
}

/**
 * @template {View} Seen
 * @param {Seen} before Left as it is.
 * @param {Wire.Update} update
 * @param {string} [viewer] The player whose seat to follow, since seats close up at the start.
 * @returns {Seen}
 */
export function viewAfter(before, update, viewer) {
  const { seq, status, state, waiting, absent, commit, paused, events } = update;
  const seats = events.reduce(seatsAfter, before.seats).slice();
  seats.length = events.find(({ type }) => type === 'started')?.seats ?? seats.length;
  const leavers = renamed(before.leavers ?? [], events);
  for (const { type, strategy, seat, step } of before.status === 'playing' ? events : []) {
    const replaced = type === 'seated' && strategy && before.seats[seat];
    if (replaced) leavers.push({ ...replaced, seat, step });
  }
  const fixture = before.fixture && {
    ...before.fixture,
    players: renamed(before.fixture.players, events),
  };
  const isFreed = (/** @type {number} */ seat) =>
    events.some((event) => event.seat === seat && /^(unseated|released)$/.test(event.type));
  const kept = before.reserved?.map((player, seat) => (isFreed(seat) ? null : player));
  const reserved = status === 'open' ? kept : undefined;
  return {
    ...before,
    ...{ seq, status, state, waiting, absent, commit, paused, reserved, seats, leavers, fixture },
    ...cupsAfter(events),
    seat: ownSeat({ seats, viewer }) ?? null,
    outcome: update.outcome ?? before.outcome,
    closes_at: closesAfter(before, update),
  };
}
