// The shapes of the protocol's messages, and those that the modules share. Never loaded.

/**
 * Any message, request or event. Its other fields depend on `type`.
 * @typedef {{type: string, [field: string]: any}} Message
 */

/** @typedef {{player: string, name: string, bot: boolean, strategy?: string}} Occupant */
/** @typedef {{seat: number, step: number, actions: string[], deadline?: number}} Turn */
/** @typedef {{action: string, bet?: string, amount?: number}} Action */
/** @typedef {{bet: string, number: number, wins_when: string, pays: number[]}} Bet */

/**
 * A table at one moment: the fields of `joined`, kept up by each update.
 * @typedef {object} Table
 * @property {string} table
 * @property {string} game
 * @property {any} options Depends on the game.
 * @property {any} state Depends on the game.
 * @property {number | null} seat The viewer's.
 * @property {(Occupant | null)[]} seats
 * @property {number[]} away
 * @property {'open' | 'playing' | 'over'} status
 * @property {Turn[]} waiting
 * @property {number} seq
 * @property {number} turn_seconds
 * @property {boolean} private
 * @property {boolean} practice
 * @property {boolean} rated
 * @property {string} creator A player's id.
 * @property {boolean} analysis Whether it could be analysed, on joining.
 * @property {(string | null)[]} [reserved] Whom each seat is kept for, until play starts.
 * @property {number} [forfeited] The seat that lost a rated game by leaving.
 * @property {string} [commit]
 * @property {string[]} [entropy] What each seat had sent for the next roll, on joining.
 * @property {string} [dice_series] Changes when the server is restored from a backup.
 * @property {Bet[]} [bets]
 */

/**
 * @typedef {object} Update
 * @property {number} seq
 * @property {{seat: number, step: number, id?: number, entropy?: string, timeout?: true} | null} cause
 * @property {Message[]} events
 * @property {Table['status']} status
 * @property {any} state
 * @property {Turn[]} waiting
 * @property {{secret: string, entropy: string[]}} [proof]
 * @property {string} [commit]
 */

/** @typedef {{mark: 'verified' | 'committed' | 'failed', problem?: string}} Verdict */

/**
 * One update, ready to show.
 * @typedef {object} Frame
 * @property {Table} table As the update leaves it.
 * @property {Message[]} events
 * @property {string[]} sentences
 * @property {Verdict | null} verdict
 */

/**
 * Calls `draw` with a progress that rises to 1 over about `ms`, or sooner.
 * @typedef {(ms: number, draw?: (progress: number) => void) => Promise<void>} Tween
 */

/**
 * @typedef {object} GameView
 * @property {Element} stage The board or the mat.
 * @property {Element} controls
 * @property {(event: Message, tween: Tween) => Promise<void>} animate
 * @property {(table: Table, allowed: string[]) => void} draw
 */

/**
 * All that the screens know of a game.
 * @typedef {object} Game
 * @property {string} title
 * @property {string} blurb
 * @property {{least: number, usual: number, solved?: number}} seats `solved` can be analysed.
 * @property {[name: string, label: string][]} strategies The house's, the usual one first.
 * @property {() => Element} emblem
 * @property {() => Element[]} optionFields
 * @property {(form: FormData) => object} readOptions
 * @property {(table: Table) => string[]} rules
 * @property {(seats: number) => object} blankState What to show before the first update of a log.
 * @property {(table: Table) => string} headline While it is being played.
 * @property {(table: Table) => number[]} winners
 * @property {(table: Table, seat: number) => string} standing
 * @property {(table: Table, act: (action: Action) => void) => GameView} view
 */

/**
 * What a screen is given. Its connection closes, and `signal` aborts, when the screen is left.
 * @typedef {object} Context
 * @property {AbortSignal} signal
 * @property {import('./panels/invitations.js').Invitations} invitations
 * @property {(listener: import('./net/connection.js').Listener) => import('./net/connection.js').Connection} connect
 */

export {};
