// Who has said what for a table's next roll, and in which order: the seats' shares and seals.
// The twin of kit/proofs/shares.cpp.

import { sealOf } from './proof.js';

/** @import { Message, Table } from '../types.js' */
/** @import { Doubt, PlayerVerdict, Verdict } from './verdict.js' */

/**
 * A share that the viewer sends with the action `id`.
 * @typedef {object} Sent
 * @property {number} seat
 * @property {number} id
 * @property {string} entropy
 * @property {boolean} isNew False if it may have left the device before.
 */

/** When a share was sent, and the seals that stood then. @typedef {{updates: number, seals: string[]}} Moment */

/**
 * @typedef {object} Place
 * @property {'free' | 'house' | 'player'} kind
 * @property {string | undefined} share Unless it is unknown.
 * @property {Moment | null} sharedAt
 * @property {string} seal Empty for none.
 * @property {'acted' | 'opened_its_seal' | 'timed_out' | 'came_or_left'} lastDeed
 * @property {number} lastDeedAt
 * @property {boolean} mayRoll
 * @property {boolean} owesOpening Its seal has been neither opened nor let pass.
 */

const MOST_SEATS = 8;

export class Malformed extends Error {}

/**
 * A server's "0" would reach the place of seat 0, yet not count as that seat.
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
function integer(value, least, most) {
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw new Malformed('the update names a seat that the table cannot have');
}

/** @param {string} text */
const asSeal = (text) => (/^[0-9a-f]{64}$/i.test(text) ? String(text).toLowerCase() : '');

/** @param {{strategy?: string} | Message | null} occupant */
function kindOf(occupant) {
  if (!occupant) return 'free';
  return occupant.strategy === undefined ? 'player' : 'house';
}

/** @type {(kind: Place['kind'], share: string | undefined, seal: string) => Place} */
const newPlace = (kind, share, seal) => ({
  kind,
  share,
  sharedAt: null,
  seal,
  lastDeed: 'acted',
  lastDeedAt: 0,
  mayRoll: false,
  owesOpening: seal !== '',
});

export class Shares {
  #places;
  #updates = 0;
  /** The viewer's latest. @type {Sent | null} */
  #own = null;
  #ownIsAccepted = false;
  /** The viewer's shares that were first sent under the present commit. @type {Map<string, Moment>} */
  #firstSent = new Map();

  /** @param {Table} table A `joined` message, or the first line of a log. */
  constructor({ seats, entropy, seals, waiting }) {
    this.#places = seats.map((occupant, seat) =>
      newPlace(kindOf(occupant), entropy?.[seat], asSeal(seals?.[seat] ?? '')),
    );
    this.#followWaiting(waiting);
  }

  /** @param {Sent} sent */
  noteSent(sent) {
    if (sent.isNew && !this.#firstSent.has(sent.entropy))
      this.#firstSent.set(sent.entropy, this.#now());
    this.#own = sent;
    this.#ownIsAccepted = false;
  }

  /**
   * Takes every update, in order, and gives the seats that let a seal pass in it.
   * @param {Wire.Update} update
   */
  follow({ cause, events, waiting }) {
    this.#updates++;
    /** @type {number[]} */
    const unopened = [];
    if (cause) this.#followCause(cause, unopened);
    for (const event of events) {
      this.#followSeating(event, unopened);
      if (event.type === 'rolled') this.#followRoller(event.seat, unopened);
    }
    this.#followWaiting(waiting);
    return unopened;
  }

  /**
   * A roll in a player's name is their deed, even if the server shows no action of theirs. Otherwise
   * it could choose between the throws with and without their sealed share.
   * @param {number} seat
   * @param {number[]} unopened
   */
  #followRoller(seat, unopened) {
    const place = this.#places[seat];
    if (place?.kind !== 'player' || place.lastDeedAt === this.#updates) return;
    if (place.owesOpening) unopened.push(seat);
    Object.assign(place, { owesOpening: false, lastDeed: 'acted', lastDeedAt: this.#updates });
  }

  /** After a roll or a rekeying. */
  beginAnew() {
    for (const place of this.#places) place.share = '';
    this.distrustWhatWasSent();
    if (this.#ownIsAccepted) this.#own = null;
  }

  /** The server has changed what goes into the roll, with the shares so far in hand. */
  distrustWhatWasSent() {
    this.#firstSent.clear();
    for (const place of this.#places) place.sharedAt = null;
  }

  /** @param {number} seat */
  isHouse(seat) {
    return this.#places[seat]?.kind === 'house';
  }

  /** @param {number} seat */
  sealOf(seat) {
    return this.#places[seat].seal;
  }

  /**
   * What is wrong, unless a proof's shares are those that were announced. A server that could
   * choose even one could try values until it liked the dice.
   * @param {string[]} used
   */
  objectionTo(used) {
    if (used.length !== this.#places.length) return 'the proof does not have one entropy a seat';
    const seat = this.#places.findIndex(
      ({ share }, index) => share !== undefined && share !== used[index],
    );
    if (seat < 0) return null;
    return this.#own?.seat === seat && this.#ownIsAccepted
      ? 'your entropy was left out of the roll'
      : 'the proof has entropy that no seat sent';
  }

  /**
   * The verdict on a roll with these shares, whose proof holds.
   * @param {string[]} used
   * @returns {Pick<Verdict, 'mark' | 'players'>}
   */
  judge(used) {
    const players = this.#places.flatMap(({ kind }, seat) =>
      kind === 'player' ? this.#judgeFor(seat, used) : [],
    );
    const own = players.find(({ seat }) => seat === this.#own?.seat);
    return {
      mark: own?.doubt === 'none' && this.#ownIsAccepted ? 'verified' : 'committed',
      players,
    };
  }

  /** @returns {Moment} */
  #now() {
    return { updates: this.#updates, seals: this.#places.map(({ seal }) => seal) };
  }

  /** @param {{seat: number}} object */
  #placeIn({ seat }) {
    return this.#places[integer(seat, 0, this.#places.length - 1)];
  }

  /**
   * For the viewer's own action it is what the page sent, whatever the server says.
   * @param {Wire.Cause} cause
   */
  #takeShare({ seat, id, entropy }) {
    if (this.#own?.seat !== seat) return entropy;
    if (!this.#ownIsAccepted && id === this.#own.id) {
      this.#ownIsAccepted = true;
      return this.#own.entropy;
    }
    if (entropy !== undefined) this.#own = null; // The player has acted on another connection.
    return entropy;
  }

  /**
   * @param {Wire.Cause} cause
   * @param {number[]} unopened
   */
  #followCause(cause, unopened) {
    const place = this.#placeIn(cause);
    if (place.kind === 'house') return;

    const share = this.#takeShare(cause);
    if (share !== undefined) {
      place.share = share;
      place.sharedAt = this.#now();
    }

    const opens = share !== undefined && sealOf(share) === place.seal;
    const nextSeal = cause.seal === undefined ? place.seal : asSeal(cause.seal);
    const reseals = nextSeal !== place.seal;
    const wasDue = cause.action === 'roll' || (cause.timeout && place.mayRoll) || reseals;
    if (wasDue && place.owesOpening && !opens) unopened.push(cause.seat);
    if (wasDue || opens) place.owesOpening = reseals && nextSeal !== '';
    place.seal = nextSeal;
    if (cause.timeout) place.lastDeed = 'timed_out';
    else place.lastDeed = opens ? 'opened_its_seal' : 'acted';
    place.lastDeedAt = this.#updates;
  }

  /**
   * @param {Message} event
   * @param {number[]} unopened
   */
  #followSeating(event, unopened) {
    if (event.type === 'started') {
      // The number of seats goes into the roll, and so is one more thing to choose.
      this.#places = Array.from(
        { length: integer(event.seats, 1, MOST_SEATS) },
        (_, seat) => this.#places[seat] ?? newPlace('free', '', ''),
      );
      this.distrustWhatWasSent();
    }
    if (event.type !== 'seated' && event.type !== 'unseated') return;
    const place = this.#places[integer(event.seat, 0, MOST_SEATS - 1)];
    if (!place) return; // A start has dropped it.
    if (place.owesOpening && place.mayRoll) unopened.push(event.seat);
    place.owesOpening = false;
    place.seal = '';
    place.kind = kindOf(event.type === 'seated' ? event : null);
    place.sharedAt = null;
    place.lastDeed = 'came_or_left';
    place.lastDeedAt = this.#updates;
  }

  /** @param {Table['waiting']} waiting The first line of a log has none. */
  #followWaiting(waiting = []) {
    for (const place of this.#places) place.mayRoll = false;
    for (const turn of waiting) this.#placeIn(turn).mayRoll = turn.actions.includes('roll');
  }

  /**
   * @param {number} seat
   * @param {string[]} used
   * @returns {PlayerVerdict}
   */
  #judgeFor(seat, used) {
    /** @type {(doubt: Doubt, about?: number) => PlayerVerdict} */
    const finding = (doubt, about = seat) => ({ seat, doubt, about });
    let moment = this.#places[seat].sharedAt;
    if (this.#own?.seat === seat) {
      const sentAt = this.#firstSent.get(this.#own.entropy);
      if (this.#ownIsAccepted && !sentAt) return finding('share_early');
      if (!this.#ownIsAccepted && sentAt) return finding('share_missed');
      moment = sentAt ?? moment;
    }
    if (used[seat] === '') return finding('no_share');
    if (!moment) return finding('unseen');
    for (const other of this.#places.keys()) {
      const doubt = other === seat ? 'none' : this.#doubtAbout(other, moment, used[other]);
      if (doubt !== 'none') return finding(doubt, other);
    }
    return finding('none');
  }

  /**
   * Only the seal that stood at that moment counts: a seat could choose among several.
   * @param {number} other
   * @param {Moment} moment
   * @param {string} share
   * @returns {Doubt}
   */
  #doubtAbout(other, moment, share) {
    const { share: announced, lastDeed, lastDeedAt } = this.#places[other];
    if (announced === undefined && share !== '') return 'unseen';
    const seal = moment.seals[other];
    if (lastDeedAt <= moment.updates || sealOf(share) === seal) return 'none';
    if (lastDeed === 'opened_its_seal') return 'sealed_late';
    if (lastDeed === 'acted') return seal ? 'unopened' : 'unsealed';
    return lastDeed;
  }
}
