// Follows a tournament. Its updates only say that something has changed, so the whole is asked for again.

/** @import { Context, Message } from '../types.js' */

/**
 * @typedef {object} Handlers
 * @property {(tournament: Wire.Tournament) => void} report
 * @property {(joined: Message) => void} entered At first, and after each reconnection.
 * @property {(message: Message) => void} heard Its updates and its chat.
 * @property {(cause: Error) => void} failed
 */

const LEAST_PAUSE_MS = 1000;
/** Every entrant may be asking, and the answer grows with their number. */
const PAUSE_MS_PER_ENTRANT = 1000 / 30;

export class TournamentClient {
  /** The viewer's id. */
  player = '';
  #id;
  #handlers;
  #withCrossTable = false;
  #entrants = 0;
  /** Whether an answer is awaited, or the pause after it. */
  #resting = false;
  #stale = false;

  /**
   * @param {Context} context
   * @param {string} id
   * @param {Handlers} handlers
   */
  constructor({ connect }, id, handlers) {
    this.#id = id;
    this.#handlers = handlers;
    this.connection = connect({
      online: ({ player }) => {
        this.player = player;
        this.#watch();
      },
      message: (message) => {
        if (message.type === 'update') this.#refresh();
        handlers.heard(message);
      },
    });
  }

  /**
   * Sends a request that is safe to repeat, and shows the tournament that answers it.
   * @param {string} type
   * @param {object} [fields]
   */
  async request(type, fields) {
    /** @type {any} */
    const tournament = await this.connection.insist({ type, table: this.#id, ...fields });
    this.#entrants = tournament.entrants;
    this.#handlers.report(tournament);
  }

  async start() {
    await this.connection.ask({ type: 'start', table: this.#id });
    await this.#fetch();
  }

  /**
   * @param {string} player
   * @returns {Promise<Wire.Tournament>}
   */
  withGamesOf(player) {
    return /** @type {Promise<any>} */ (
      this.connection.insist({ type: 'tournament', table: this.#id, games_of: player })
    );
  }

  /** @param {boolean} wanted */
  wantCrossTable(wanted) {
    this.#withCrossTable = wanted;
    if (wanted) this.#fetch();
  }

  #watch() {
    // Only with `recent` does the chat come too.
    this.connection.ask({ type: 'watch', table: this.#id, recent: 0 }).then(
      (joined) => {
        this.#handlers.entered(joined);
        if (joined.game === 'tournament') this.#refresh();
      },
      (refusal) => {
        if (!refusal.passing) this.#handlers.failed(refusal);
        else if (refusal.code !== 'offline') setTimeout(() => this.#watch(), refusal.retryAfterMs);
      },
    );
  }

  #fetch() {
    return this.request('tournament', { cross_table: this.#withCrossTable }).catch(
      this.#handlers.failed,
    );
  }

  async #refresh() {
    this.#stale = true;
    if (this.#resting) return;
    this.#resting = true;
    while (this.#stale) {
      this.#stale = false;
      await this.#fetch();
      const pause = Math.max(LEAST_PAUSE_MS, this.#entrants * PAUSE_MS_PER_ENTRANT);
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
    this.#resting = false;
  }
}
