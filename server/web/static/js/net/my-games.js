// Follows the player's tables, invitations and latest results, on a connection that outlives the
// screens. It watches passively, so the player is not taken to be at any of those tables.

import { closesAfter } from '../dicehall.js';
import { Connection } from './connection.js';

/** @import { Message, Table } from '../types.js' */
/** @import { Caller } from './connection.js' */

const RESULTS = 3;
const SEATING = ['seated', 'unseated', 'released', 'started', 'renamed'];

export class MyGames {
  /** The player's id. */
  player = '';
  /** The latest first. @type {Wire.PastGame[]} */
  results = [];
  /** Who invited the player, by table. It is told only once. @type {Map<string, string>} */
  hosts = new Map();
  /** The invitations that need no more notice. @type {Set<string>} */
  postponed = new Set();
  /** @type {Map<string, Table>} */
  #tables = new Map();
  #changes = new EventTarget();
  #connection;
  #handlers;

  /**
   * @param {Caller} caller
   * @param {object} handlers
   * @param {(name: string) => void} handlers.named At first, and when the player is renamed.
   * @param {(notice?: Wire.StandingNotice) => void} handlers.noticed The operator's notice that now stands, if any.
   * @param {(table: Table) => void} handlers.turnCame
   */
  constructor(caller, handlers) {
    this.#handlers = handlers;
    this.#connection = new Connection(caller, {
      online: (welcome) => this.#begin(welcome),
      message: (message) => this.#receive(message),
    });
  }

  /** The unfinished tables where the player sits. */
  get playing() {
    return this.#unfinished.filter((table) => this.seatAt(table) >= 0);
  }

  /** The tables that keep a seat for the player, the latest last. */
  get invitations() {
    return this.#unfinished.filter(
      (table) => table.reserved?.includes(this.player) && this.seatAt(table) < 0,
    );
  }

  get #unfinished() {
    return [...this.#tables.values()].filter(({ status }) => status !== 'over');
  }

  /** The player's unfinished game in a tournament, seated or not. @param {string} tournament */
  gameIn(tournament) {
    return [...this.invitations, ...this.playing].find(
      ({ fixture }) => fixture?.tournament === tournament,
    );
  }

  /** The other player's name, at a tournament's game. @param {Table} table */
  opponentAt({ fixture }) {
    return fixture?.players.find(({ player }) => player !== this.player)?.name ?? '';
  }

  /** @param {Table} table */
  seatAt({ seats }) {
    return seats.findIndex((occupant) => occupant?.player === this.player);
  }

  /** @param {Table} table */
  isMyTurn(table) {
    const own = this.seatAt(table);
    // A full table that has not started waits for its host.
    if (table.status === 'open') return table.host === own && !table.seats.includes(null);
    return table.waiting.some(({ seat }) => seat === own);
  }

  /**
   * Calls `draw` now, and after each change.
   * @param {() => void} draw
   * @param {AbortSignal} signal
   */
  follow(draw, signal) {
    this.#changes.addEventListener('change', draw, { signal });
    draw();
  }

  /** @returns {Promise<Wire.PastTournament[]>} The last few that the player has organised. */
  async fetchHeld() {
    return (await this.#connection.insist({ type: 'mine' })).held ?? [];
  }

  postponeInvitations() {
    for (const { table, fixture } of this.invitations) if (!fixture) this.postponed.add(table);
    this.#changed();
  }

  /** @param {Message} welcome */
  #begin({ player, name, notice }) {
    this.player = player;
    this.#handlers.named(name);
    this.#handlers.noticed(notice);
    this.#connection.insist({ type: 'mine' }).then(({ tables, invitations }) => {
      const ids = [...tables, ...invitations];
      for (const id of this.#tables.keys()) if (!ids.includes(id)) this.#tables.delete(id);
      for (const id of ids) this.#watch(id);
      this.#changed();
      this.#fetchResults();
    }, console.warn);
  }

  /** @param {Message} message */
  #receive(message) {
    if (message.type === 'new_table') this.#watch(message.table);
    if (message.type === 'update') this.#apply(message);
    if (message.type === 'renamed') this.#handlers.named(message.name);
    if (message.type === 'notice') this.#handlers.noticed(/** @type {Wire.Notice} */ (message));
    if (message.type === 'notice_withdrawn') this.#handlers.noticed();
    // A tournament repeats its invitation, whose deadline may have moved.
    if (message.type === 'invited' && message.tournament) {
      this.#watch(message.table);
    } else if (message.type === 'invited') {
      this.hosts.set(message.table, message.by);
      this.#changed();
    }
  }

  /** @param {string} id */
  #watch(id) {
    this.#connection.insist({ type: 'watch', table: id, passive: true }).then(
      (/** @type {any} */ joined) =>
        this.#note({ ...joined, viewer: this.player, epoch: joined.at - performance.now() }),
      () => this.#tables.delete(id) && this.#changed(),
    );
  }

  /** @param {Message} update */
  #apply(update) {
    const { table: id, status, waiting, paused, events } = update;
    const known = this.#tables.get(id);
    if (events.some((/** @type {Message} */ { type }) => SEATING.includes(type))) this.#watch(id);
    else if (known)
      this.#note({ ...known, status, waiting, paused, closes_at: closesAfter(known, update) });
  }

  /** @param {Table} table */
  #note(table) {
    const before = this.#tables.get(table.table);
    this.#tables.set(table.table, table);
    // A table that is new to the page brings no turn, unless the queue has just made it.
    const wasCalm = before ? !this.isMyTurn(before) : table.rated && table.seq === 0;
    if (wasCalm && this.isMyTurn(table)) this.#handlers.turnCame(table);
    if (table.status === 'over') {
      this.#tables.delete(table.table);
      this.#fetchResults();
    }
    this.#changed();
  }

  #fetchResults() {
    this.#connection.insist({ type: 'history', all: true }).then(({ games }) => {
      this.results = games.slice(0, RESULTS);
      this.#changed();
    }, console.warn);
  }

  #changed() {
    this.#changes.dispatchEvent(new Event('change'));
  }
}
