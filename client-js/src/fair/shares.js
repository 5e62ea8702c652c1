// The seats' shares and seals, and for each player whether anyone has had a choice since that
// player's latest share was first sent. The twin of kit/proofs/shares.cpp.

import { sealOf } from './proof.js';
import { DOUBTS, isOfFirstRounds } from './verdict.js';

/** @import { Joined, Message } from '../view.js' */
/** @import * as Wire from '../wire.js' */
/** @import { Doubt, Reason, Verdict } from './verdict.js' */

/**
 * A share that the viewer sends with the `roll` of that `id`. It is not new if it may have left the
 * device before.
 * @typedef {{seat: number, id: number, entropy: string, isNew: boolean}} Sent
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
 * @property {boolean} [hasRolled]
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

/** @type {(occupant: {strategy?: string} | Message | null, reason: Reason, share?: string) => Place} */
function newPlace(occupant, reason, share = '') {
  const kind = !occupant ? 'free' : occupant.strategy === undefined ? 'player' : 'house';
  return { kind, share, seal: '', reason, bound: [] };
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
  /** It lasts while the dice go round in the order of the seats, and this one threw last. */
  #firstRound;
  /** The viewer's latest. @type {Sent & {progress: 'sent' | 'accepted' | 'thrown'} | null} */
  #own = null;

  /** @param {Joined} table A `joined` message, or the first line of a log. */
  constructor({ seats, entropy, seals, rolls }) {
    this.#firstRound = rolls ? null : 0;
    this.#places = seats.map((occupant, about) => {
      const seal = asSeal(seals?.[about]);
      const doubt = rolls || seal ? 'unseen' : 'no_share';
      return { ...newPlace(occupant, { doubt, about }, entropy?.[about]), seal };
    });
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
      const isPlayer =
        this.#places[integer(cause.seat, 0, this.#places.length - 1)].kind === 'player';
      if (isPlayer && !cause.timeout) this.#followAction(cause);
      else if (cause.entropy !== undefined) return false;
      else if (isPlayer && cause.action === 'roll') this.raise('timed_out', cause.seat);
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
  take({ cause }, { seat: thrower = null, dice, counts }, viewer) {
    const own = this.#own;
    if (cause?.timeout) this.raise('timed_out', cause.seat);
    // With a share too few or too many, or a link spent on no dice, there are two throws to choose from.
    if (
      cause?.action !== 'roll' ||
      (thrower ?? cause.seat) !== cause.seat ||
      !(dice ?? counts).some(Boolean)
    )
      this.raise('unrolled', thrower ?? cause?.seat);
    if (own?.progress === 'sent') raiseAt(this.#places[own.seat], { doubt: 'share_missed' });
    for (const [seat, { kind, share, awaitsThrow, reason }] of this.#places.entries()) {
      if (kind === 'house' ? share : awaitsThrow && (thrower ?? seat) !== seat)
        this.raise('stray_share', seat);
      if (this.#firstRound === null && reason.doubt === 'no_share') reason.doubt = 'unopened';
    }

    const rank = (/** @type {Reason} */ { doubt }) => Object.keys(DOUBTS).indexOf(doubt);
    const [reason = { doubt: own ? 'came_or_left' : 'no_player' }] = this.#places
      .filter(({ kind }, seat) => kind === 'player' && (own?.seat ?? viewer ?? seat) === seat)
      .map((place) => place.reason)
      .sort((one, other) => rank(other) - rank(one));
    const mark = own && reason.doubt === 'none' ? 'verified' : 'committed';
    const shares = this.#places.map(({ share }) => share);
    const seat = own?.progress === 'accepted' ? own.seat : undefined;
    this.#firstRound = this.#firstRound !== null && this.#firstRound <= thrower ? thrower : null;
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
    const isFirst = !mover.hasRolled && this.#firstRound !== null;
    if (!isRoll && share) this.raise('stray_share', seat);
    for (const place of this.#places) {
      if (!isRoll || (place === mover && isSent)) continue;
      const doubt = isFirst && !place.bound[seat] ? 'first_roll' : 'unopened';
      // A roll of the viewer's seat from elsewhere has a share that this client knows nothing of.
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
    const { type, seat: about, seats } = event;
    if (!['started', 'seated', 'unseated'].includes(type)) return;
    this.raise('came_or_left');
    if (type === 'started') {
      const length = integer(seats, (this.#own?.seat ?? 0) + 1, MOST_SEATS);
      while (this.#places.length < length) this.#places.push(newPlace(null, { doubt: 'no_share' }));
      this.#places.length = length;
      return;
    }
    const place = this.#places[integer(about, 0, MOST_SEATS - 1)];
    const doubt =
      this.#firstRound === null || this.#own?.seat === about ? 'came_or_left' : 'no_share';
    // A start may have dropped it.
    if (place)
      this.#places[about] = newPlace(
        type === 'seated' ? event : null,
        { doubt, about },
        place.share,
      );
  }
}
