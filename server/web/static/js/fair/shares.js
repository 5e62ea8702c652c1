// The seats' shares and seals, and for each player whether anyone has had a choice since that
// player's latest share was first sent. The twin of kit/proofs/shares.cpp.

import { sealOf } from './proof.js';
import { DOUBTS, isOfFirstRounds } from './verdict.js';

/** @import { Message, Table } from '../types.js' */
/** @import { Doubt, Reason, Verdict } from './verdict.js' */

/**
 * A share that the viewer sends with the `roll` of that `id`.
 * @typedef {object} Sent
 * @property {number} seat
 * @property {number} id
 * @property {string} entropy
 * @property {boolean} isNew False if it may have left the device before.
 */

/**
 * What went into a throw, and the verdict on it if its proof holds. `own` is the viewer's seat, if
 * their share is among them.
 * @typedef {{shares: string[], own?: number, verdict: Verdict}} Taken
 */

/**
 * @typedef {object} Place
 * @property {'free' | 'house' | 'player'} kind
 * @property {string} share
 * @property {string} seal Its latest; empty for none.
 * @property {boolean} hasRolled
 * @property {boolean} [awaitsThrow] It has rolled since the dice last fell.
 * @property {Reason} reason Its player's.
 * @property {string[]} bound What the other seats must open, for its player to have none.
 */

const MOST_SEATS = 8;

/**
 * A server's "0" would reach the place of seat 0, yet not count as that seat.
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
function integer(value, least, most) {
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw new Error('the update names a seat that the table cannot have');
}

/** @param {string} text */
const asSeal = (text = '') => (/^[0-9a-f]{64}$/i.test(text) ? String(text).toLowerCase() : '');

/**
 * @param {{strategy?: string} | Message | null} occupant
 * @param {number} about Its seat.
 * @returns {Place}
 */
function newPlace(occupant, about, share = '', seal = '', hasRolled = seal !== '') {
  const kind = !occupant ? 'free' : occupant.strategy === undefined ? 'player' : 'house';
  const doubt = hasRolled ? 'unseen' : 'no_share';
  return { kind, share, seal, hasRolled, reason: { doubt, about }, bound: [] };
}

/**
 * The first reason stands, unless it is only that of the first rounds.
 * @param {Place} place
 * @param {Reason} raised
 */
function raiseAt(place, raised) {
  const { reason } = place;
  if (reason.doubt === 'no_share' && raised.doubt !== 'timed_out') return;
  if (reason.doubt === 'none' || (isOfFirstRounds(reason) && !isOfFirstRounds(raised)))
    place.reason = raised;
}

export class Shares {
  #places;
  /** Whoever comes now is past the first rounds. */
  #hasThrown;
  /** The viewer's latest. @type {Sent & {progress: 'sent' | 'accepted' | 'thrown'} | null} */
  #own = null;

  /** @param {Table} table A `joined` message, or the first line of a log. */
  constructor({ seats, entropy, seals, rolls }) {
    this.#hasThrown = !!rolls;
    this.#places = seats.map((occupant, seat) =>
      newPlace(occupant, seat, entropy?.[seat], asSeal(seals?.[seat]), rolls ? true : undefined),
    );
  }

  /** @param {Sent} sent */
  noteSent(sent) {
    const place = this.#places[sent.seat];
    if (this.#own?.seat !== sent.seat || this.#own.entropy !== sent.entropy)
      this.#begin(place, sent.isNew ? 'none' : 'share_early');
    else if (this.#own.progress === 'thrown') raiseAt(place, { doubt: 'share_early' });
    this.#own = { ...sent, progress: 'sent' };
  }

  /**
   * Takes every update, in order. False if the house or the clock has added entropy.
   * @param {Wire.Update} update
   */
  follow({ cause, events }) {
    if (cause) {
      const isHouse =
        this.#places[integer(cause.seat, 0, this.#places.length - 1)].kind === 'house';
      if (!isHouse && !cause.timeout) this.#followAction(cause);
      else if (cause.entropy !== undefined) return false;
      else if (!isHouse && cause.action === 'roll') this.raise('timed_out', cause.seat);
    }
    for (const event of events) this.#followSeating(event);
    return true;
  }

  /**
   * For an update in which the dice fall, by that event.
   * @param {Wire.Update} update
   * @param {Message} event
   * @param {number | undefined} viewer
   * @returns {Taken}
   */
  take({ cause }, { seat: thrower = cause?.seat }, viewer) {
    const own = this.#own;
    if (cause?.timeout) this.raise('timed_out', cause.seat);
    // Dice that fall without their player's `roll` lack a share, and so are a second throw to choose.
    if (cause?.action !== 'roll' || thrower !== cause.seat) this.raise('unrolled', thrower);
    if (own?.progress === 'sent') raiseAt(this.#places[own.seat], { doubt: 'share_missed' });
    for (const [seat, { kind, share }] of this.#places.entries())
      if (kind === 'house' && share) this.raise('stray_share', seat);

    const rank = (/** @type {Reason} */ { doubt }) => Object.keys(DOUBTS).indexOf(doubt);
    const [reason = { doubt: 'no_player' }] = this.#places
      .filter(({ kind }, seat) => kind === 'player' && (own?.seat ?? viewer ?? seat) === seat)
      .map((place) => place.reason)
      .sort((one, other) => rank(other) - rank(one));
    const mark = own && reason.doubt === 'none' ? 'verified' : 'committed';
    const shares = this.#places.map(({ share }) => share);
    const seat = own?.progress === 'accepted' ? own.seat : undefined;
    this.#hasThrown = true;
    this.clear();
    return { shares, own: seat, verdict: { mark, reason } };
  }

  /** After a throw or a rekeying. */
  clear() {
    for (const place of this.#places) Object.assign(place, { share: '', awaitsThrow: false });
    if (this.#own?.progress === 'accepted') this.#own.progress = 'thrown';
  }

  /**
   * For every player, until their next share.
   * @param {Doubt} doubt
   * @param {number} [about]
   */
  raise(doubt, about) {
    for (const place of this.#places) raiseAt(place, { doubt, about });
  }

  /** @param {number} seat */
  sealOf(seat) {
    return this.#places[seat].seal;
  }

  /** @type {(place: Place, doubt: Doubt) => void} */
  #begin = (place, doubt) => {
    place.reason = { doubt };
    place.bound = this.#places.map(({ seal }) => seal);
  };

  /** @param {Wire.Cause} cause */
  #followAction({ seat, action, id, entropy = '', seal }) {
    const isRoll = action === 'roll';
    const own = this.#own?.seat === seat ? this.#own : null;
    // What the viewer has sent is known, whatever the server says that it was.
    const isSent = isRoll && own?.progress === 'sent' && (entropy === own.entropy || id === own.id);
    const share = isSent ? own.entropy : String(entropy);
    if (isSent) own.progress = 'accepted';
    const mover = this.#places[seat];
    const opened = share && sealOf(share);
    for (const place of this.#places) {
      if (place === mover && isSent) continue;
      if (!isRoll && share) raiseAt(place, { doubt: 'stray_share', about: seat });
      if (!isRoll) continue;
      const doubt = mover.hasRolled || place.bound[seat] ? 'unopened' : 'first_roll';
      // A roll of the viewer's seat from elsewhere has a share that this page knows nothing of.
      if (!share || opened !== place.bound[seat] || place === mover)
        raiseAt(place, { doubt, about: seat });
      place.bound[seat] = seal === share ? asSeal(seal) : '';
    }
    // Otherwise a seat could go down its chain until a share suited.
    if (isRoll && mover.awaitsThrow) this.raise('rolled_twice', seat);
    if (isRoll && !share) mover.reason = { doubt: 'unopened', about: seat };
    if (isRoll) mover.hasRolled = mover.awaitsThrow = true;
    if (seal !== undefined) mover.seal = asSeal(seal);
    if (share) mover.share = share;
    if (share && !own) this.#begin(mover, 'none');
  }

  /** @param {Message} event */
  #followSeating(event) {
    if (!['started', 'seated', 'unseated'].includes(event.type)) return;
    this.raise('came_or_left');
    if (event.type === 'started') {
      const length = integer(event.seats, 1, MOST_SEATS);
      this.#places = Array.from(
        { length },
        (_, seat) => this.#places[seat] ?? newPlace(null, seat),
      );
      this.#own = null;
      return;
    }
    const place = this.#places[integer(event.seat, 0, MOST_SEATS - 1)];
    if (!place) return; // A start has dropped it.
    if (this.#own?.seat === event.seat) this.#own = null;
    const taken = newPlace(
      event.type === 'seated' ? event : null,
      event.seat,
      place.share,
      '',
      this.#hasThrown,
    );
    if (this.#hasThrown) taken.reason.doubt = 'came_or_left';
    this.#places[event.seat] = taken;
  }
}
